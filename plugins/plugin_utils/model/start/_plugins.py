# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a master refuses in the configuration of its admission plugins."""

from typing import Any, Iterator, List, Mapping, Sequence

from ....module_utils.host._files import dig
from . import _settings as settings
from ._accepted import Program, Refusal
from ._settings import Form, at_least, one_of

_SWITCH = "DefaultAdmissionConfig"
_PERCENTS = "cpuRequestToLimitPercent|memoryRequestToLimitPercent"
_OVERRIDES = _PERCENTS + "|limitCPUToMemoryPercent"
_NUMBERS = {_OVERRIDES + "|activeDeadlineSecondsOverride": "int"}
_IMAGE_POLICY = {
    "executionRules|resolutionRules": "list",
    "executionRules|resolutionRules.*": "mapping",
    "executionRules.*.name": "text",
    "executionRules.*.reject|invertMatch|skipOnResolutionFailure|matchIntegratedRegistry": "bool",
    "executionRules.*.onResources|matchImageAnnotations|matchRegistries": "list",
    "executionRules.*.onResources|matchImageAnnotations.*": "mapping",
    "executionRules.*.onResources|matchImageAnnotations.*.resource|group|key|value": "text",
}
# For each of OpenShift's plugins that has a kind of configuration, these are that kind and the types in it.
_PLUGINS: Mapping[str, Any] = {
    "BuildDefaults": ("BuildDefaultsConfig", {"env|imageLabels": "list", "resources|nodeSelector": "mapping"}),
    "BuildOverrides": ("BuildOverridesConfig", {"imageLabels|tolerations": "list", "forcePull": "bool"}),
    "ClusterResourceOverride": ("ClusterResourceOverrideConfig", {}),
    "PodNodeConstraints": ("PodNodeConstraintsConfig", {"nodeSelectorLabelBlacklist": "list"}),
    "ProjectRequestLimit": ("ProjectRequestLimitConfig", {"limits": "list"}),
    "RunOnceDuration": ("RunOnceDurationConfig", {}),
    "openshift.io/ImagePolicy": ("ImagePolicyConfig", _IMAGE_POLICY),
}
_FORMS = {
    "apiVersion": settings.V1,
    _PERCENTS: Form(lambda percent: 0 <= percent <= 100, "from 0 to 100"),
    "limitCPUToMemoryPercent|activeDeadlineSecondsOverride": at_least(0),
}


def refused_plugins(program: Program, plugins: Mapping[str, Any], order: Sequence[str]) -> Iterator[Refusal]:
    for name, plugin in plugins.items():
        setting, embedded = f"admissionConfig.pluginConfig.{name}", dig(plugin, "configuration")
        if bool(dig(plugin, "location")) == (embedded is not None):
            yield Refusal(setting, "must have either a location or a configuration")
        elif isinstance(embedded, dict) and name in _PLUGINS and (not order or name in order):
            yield from _configuration(program, name, f"{setting}.configuration", embedded)


def _configuration(program: Program, name: str, setting: str, embedded: Mapping[str, Any]) -> List[Refusal]:
    kind, types = _PLUGINS[name]
    refusals = settings.decode(program, embedded, {**_NUMBERS, **types}, setting) or [
        *settings.lacking(embedded, ["kind|apiVersion"], setting),
        *settings.wrong_forms(embedded, {"kind": one_of(kind, _SWITCH), **_FORMS}, setting),
        *settings.repeated(embedded, "executionRules.*.name", "Give each rule a name of its own.", setting),
    ]
    overrides = embedded.get("kind") == "ClusterResourceOverrideConfig"
    if overrides and not refusals and not any(value for _each, value in settings.found(embedded, _OVERRIDES)):
        return [Refusal(setting, "must have at least one percentage")]
    return refusals
