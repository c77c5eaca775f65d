"""Files as people save them read like clean ones."""

import pytest

from plugins.module_utils.host._files import MAX_BYTES, Files
from plugins.module_utils.host._probe import ProbeError


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "file").write_bytes(text.encode())
        return str(tmp_path / "file")

    return save


@pytest.mark.parametrize(
    "text",
    [
        "IMAGE_VERSION=v3.9",
        "\ufeffIMAGE_VERSION=v3.9\r\n",
        'IMAGE_VERSION="v3.9"\r\n',
        "  export IMAGE_VERSION='v3.9'  # pinned\n",
        "#IMAGE_VERSION=v3.7\n\nIMAGE_VERSION=v3.6\nIMAGE_VERSION=v3.9 # the last wins\n",
    ],
)
def test_assignments(saved, text):
    assert Files().read_assignments(saved(text)) == {"IMAGE_VERSION": "v3.9"}


@pytest.mark.parametrize("text", ["nodeName: n", "\ufeffnodeName: n\r\n", "---\n# old\nnodeName: 'n'  # new\n"])
def test_yaml(saved, text):
    assert Files().read_yaml(saved(text)) == {"nodeName": "n"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a: hunter2\n\tb: c", "has a tab in line 2"),
        ("a: !!python/object:os.system hunter2", "is not valid YAML"),
        ("", "is empty"),
        ("hunter2", "not a YAML mapping"),
        ("a: " + "[" * 70 + "]" * 70, "nested deeper than the limit of 64"),
        ("a: " + "[" * 70, "nested deeper than the limit of 64"),  # Refused before the end is looked for.
        ("a: &a [*a]", "nested deeper than the limit of 64"),
        ("#" * (MAX_BYTES + 1), "larger than the limit of 4 MiB"),
    ],
    ids=["tab", "tag", "empty", "scalar", "deep", "unclosed", "circular", "large"],
)
def test_a_refusal_names_the_file_and_quotes_none_of_it(saved, text, words):
    path = saved(text)
    with pytest.raises(ProbeError) as error:
        Files().read_yaml(path)
    assert error.value.message.startswith(path)
    assert words in error.value.message
    assert "hunter2" not in error.value.message


def test_a_value_with_many_blanks_is_read(saved):
    blanks = " " * 500_000
    assert Files().read_assignments(saved(f'A=x{blanks}y{blanks}# z\nB="x"{blanks}y\n{blanks}C{blanks}\n')) == {
        "A": f"x{blanks}y",
        "B": f'"x"{blanks}y',
    }
