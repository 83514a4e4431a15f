import io
import json
from collections import Counter

import pytest

from soak_analysis import receive

REPORT = {"id": "a", "turnNumber": 3, "isDuringSearch": True}
RESULT = REPORT | {"isDuringSearch": False}
ECHO = {"id": "a", "action": "terminate"}


def check(*replies):
    output = io.StringIO("".join(json.dumps(reply) + "\n" for reply in replies))
    receive(output, Counter([("a", "3"), ("a", "terminate")]))
    return output.read()


def test_reading_stops_after_the_last_reply_that_is_owed():
    assert check(REPORT, ECHO, RESULT, {"id": "b"}) == '{"id": "b"}\n'


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([REPORT, ECHO], "ended"),
        ([RESULT, RESULT], "unexpected"),
        ([ECHO, {"id": "a", "error": "no"}], "unexpected"),
    ],
)
def test_a_missing_repeated_or_wrong_reply_fails_the_run(replies, cause):
    with pytest.raises(OSError, match=cause):
        check(*replies)
