"""yum.conf and .repo files. An option's default also gives its type."""

import glob
import io
import os
import platform
from argparse import Namespace

from ConfigParser import Error as ParserError
from ConfigParser import RawConfigParser as ConfigParser

from .Errors import ConfigError
from .parser import varReplace

_OWN_PLUGINS = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "yum-plugins")

_INHERITED = {
    "proxy": "",
    "retries": 10,
    "timeout": 30.0,
    "skip_if_unavailable": False,
    "sslverify": True,
    "sslcacert": "",
    "sslclientcert": "",
    "sslclientkey": "",
}
_MAIN = dict(
    _INHERITED,
    cachedir="/var/cache/yum",
    persistdir="/var/lib/yum",
    logfile="/var/log/yum.log",
    reposdir=["/etc/yum.repos.d"],
    plugins=False,
    pluginpath=["/usr/lib/yum-plugins", _OWN_PLUGINS],
    pluginconfpath=["/etc/yum/pluginconf.d"],
    distroverpkg="redhat-release",
    exclude=[],
    disable_excludes=[],
)
_REPO = {
    "enabled": True,
    "baseurl": [],
    "mirrorlist": "",
    "mediaid": "",
    "exclude": [],
    "includepkgs": [],
    "priority": 99,
}


def read_main(path, rpmdb):
    variables = {"basearch": platform.machine(), "arch": platform.machine()}
    release_rpm = options(read_file(path, {}), "main", {"distroverpkg": _MAIN["distroverpkg"]})["distroverpkg"]
    for package in rpmdb.searchNames([release_rpm]):
        variables["releasever"] = package.version
    for variable in glob.glob("/etc/yum/vars/*"):
        with open(variable) as stream:
            variables[os.path.basename(variable)] = stream.readline().rstrip("\n")
    conf = Namespace(config_file_path=path, yumvar=variables, **options(read_file(path, variables), "main", _MAIN))
    conf._repos_persistdir = os.path.join(conf.persistdir, "repos")
    return conf


def repo_options(sections, section, conf):
    return options(sections, section, dict(_REPO, **{name: getattr(conf, name) for name in _INHERITED}))


def read_file(path, variables):
    sections = ConfigParser()
    try:
        with open(path) as stream:
            sections.readfp(io.BytesIO(varReplace(stream.read(), variables)))
    except (IOError, ParserError) as error:
        raise ConfigError(str(error))  # As yum's does, this quotes the offending line.
    return sections


def options(sections, section, defaults):
    def read(name, default):
        if not sections.has_option(section, name):
            return default
        if isinstance(default, bool):
            return sections.getboolean(section, name)
        text = sections.get(section, name)
        return text.replace(",", " ").split() if isinstance(default, list) else type(default)(text)

    return {name: read(name, default) for name, default in defaults.items()}
