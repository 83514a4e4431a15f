"""What the tests of both Go trainers use."""

import subprocess

import pytest

from train import cargo


@pytest.fixture(scope="session")
def debug_build():
    """With the same features as the Rust tests, which have built nearly all of it already."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            cargo, "BUILD", ["cargo", "build", "--workspace", "--lib", "--bins", "--tests"]
        )
        yield


@pytest.fixture(scope="session")
def first_shard(debug_build):
    def label(teacher, folder, *more):
        options = ["--teacher", teacher, "--out", folder, "--shards", "1", "--no-amx", *more]
        subprocess.run([cargo.build("boyi-train"), "go-data", *options], check=True)
        return folder / "000000.shard"

    return label


@pytest.fixture(scope="session")
def shard(first_shard, tmp_path_factory):
    built_in = cargo.REPOSITORY / "gtp-go/data/network.bin.gz"
    return first_shard(built_in, tmp_path_factory.mktemp("data"))
