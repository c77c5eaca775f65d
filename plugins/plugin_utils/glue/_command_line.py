# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The options of this run that another Ansible command needs, to reach the same hosts as the same user."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import argparse
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn  # noqa: F401

_FILES = [
    ("--private-key", "--key-file"),
    ("--vault-password-file", "--vault-pass-file"),
    ("--become-password-file", "--become-pass-file"),
    ("--connection-password-file", "--conn-pass-file"),
]
_VALUES = [("-u", "--user"), ("-c", "--connection"), ("-T", "--timeout"), ("--vault-id",), ("--become-method",)]
_VALUES += [("--become-user",), ("--ssh-common-args",), ("--ssh-extra-args",), ("-e", "--extra-vars")]
_QUESTIONS = [("-k", "--ask-pass"), ("-K", "--ask-become-pass"), ("--ask-vault-pass", "--ask-vault-password", "-J")]
# These options are listed only so that combined flags, such as -bK, can be parsed.
_OTHER_SWITCHES = [("-b", "--become"), ("-v",), ("-C",), ("-D",)]
_OTHER_VALUES = [("-i", "--inventory", "--inventory-file"), ("-a",), ("-m",), ("-l",), ("-t",), ("-f",)]
_LOGIN_VARIABLE = re.compile(
    r"ansible_((ssh_)?(user|port|private_key_file)|become(_user|_method)?|python_interpreter)=[\w./@~-]+$"
)


class _Parser(argparse.ArgumentParser):
    def error(self, message):
        # type: (str) -> NoReturn
        raise ValueError(message)


def _parsed(arguments):
    # type: (list[str]) -> dict[str, Any]
    parser = _Parser(add_help=False)
    for names in _FILES + _VALUES + _OTHER_VALUES:  # type: tuple[str, ...]
        parser.add_argument(*names, dest=names[0], action="append", default=[])
    for names in _QUESTIONS + _OTHER_SWITCHES:
        parser.add_argument(*names, dest=names[0], action="store_true")
    try:
        return vars(parser.parse_known_args(arguments)[0])
    except ValueError:  # Ansible runs inside another program, whose arguments these are.
        return vars(parser.parse_args([]))


def login_options(arguments):
    # type: (list[str]) -> list[str]
    """Return the options for logging in. Secrets are left out: of -e, only files and login variables are kept."""
    given, words = _parsed(arguments), []  # type: dict[str, Any], list[str]
    for names in _FILES + _VALUES:  # type: tuple[str, ...]
        for value in given[names[0]]:
            words += [word for part in _parts(names[0], value) for word in _option(names[0], part)]
    return words + [names[0] for names in _QUESTIONS if given[names[0]]]


def _parts(option, value):
    # type: (str, str) -> list[str]
    if option == "-e":
        return [value] if value.startswith("@") else [each for each in value.split() if _LOGIN_VARIABLE.match(each)]
    return [] if option.startswith("--ssh") and re.search("(?i)sshpass|auth|token", value) else [value]


def _option(option, value):
    # type: (str, str) -> list[str]
    return [option + "=" + value] if value.startswith("-") else [option, value]
