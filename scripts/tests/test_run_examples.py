from run_examples import Example, examples, fault, matches


def test_commands_and_their_output_are_found_in_two_kinds_of_block():
    page = "```sh\na\n\nb\n```\n```text\nc\n```\n```console\n$ d\ne\n\n$ f\n```\n"
    assert examples(page) == [
        Example("a", None),
        Example("b", None),
        Example("d", "e\n\n"),
        Example("f", ""),
    ]


def test_only_dots_and_spacing_may_differ():
    assert matches("= a.\n... c", "= a. \n\nb\nb c\n")
    assert not matches("= a.", "= ab")
    assert not matches("a", "a\nb")


def test_a_failure_anywhere_in_a_pipe_or_other_output_is_a_fault():
    assert fault(Example("echo a", "a")) is None
    assert "prints" in fault(Example("echo b", "a"))
    assert "exits with 1" in fault(Example("false | true", None))
