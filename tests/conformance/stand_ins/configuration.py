"""What a master or a node needs of its configuration before it serves anything."""

from pathlib import Path

import yaml

from .state import Refusal


def load(path, kind):
    path = Path(path)
    config = yaml.load(_text_of(path), yaml.CSafeLoader)
    if not isinstance(config, dict) or config.get("kind") != kind:
        raise Refusal(f"{path} is not a {kind}")
    serving = config.get("servingInfo") or {}
    for name in filter(None, [serving.get("certFile"), serving.get("keyFile")]):
        if "-----BEGIN " not in _text_of(path.parent / name):
            raise Refusal(f"{path.parent / name} holds no PEM data")
    bootstraps = "bootstrap-kubeconfig" in (config.get("kubeletArguments") or {})
    if config.get("masterKubeConfig") and not bootstraps:
        _text_of(path.parent / config["masterKubeConfig"])
    return config


def _text_of(path):
    if not path.is_file():
        raise Refusal(f"could not read {path}")
    return path.read_text()
