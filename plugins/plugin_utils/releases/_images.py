# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The images that the upgrade pulls."""

from typing import Dict

from ._versions import Builds

CHECKS_IMAGES = Builds("3.7-")
CHECKS_IMAGES_BEFORE_THE_TAG_IS_KNOWN = Builds("3.7-3.9")
CHECKS_CONSOLE_IMAGE = Builds("3.7.3-")
CHECKS_SERVICE_IMAGES = Builds("3.7-3.9")
CHECKS_SERVICE_IMAGES_BY_VARIABLE = Builds("3.7.27-3.9")
CHECKS_ETCD_IMAGE_BY_SHORT_VARIABLE = Builds("3.9.21-3.9.40")
# The health check is handed the roles' own image names. Before, it made up its own and searched registries for them.
CHECKS_THE_ROLES_IMAGES = Builds("3.10.48-")
HEALTH_CHECK_INSTALLS_SKOPEO = Builds("3.7-3.10.47")
IMAGES_FOLLOW_OREG_URL = Builds("3.10-")
MASTERS_HAVE_OWN_OREG_URL = Builds("3.10")
READS_ADDITIONAL_REGISTRY_CREDENTIALS = Builds("3.11.1-")
ORIGIN_CONSOLE_FOLLOWS_RELEASE = Builds("3.11.218-")
ETCD_IMAGE_KEEPS_MIRRORS_PATH = Builds("3.10.51-3.10", "3.11.35-")
ETCD_IMAGE_FOLLOWS_SHORT_OREG_URL = Builds("3.11.100-")
ENTERPRISE_REGISTRIES: Dict[str, Builds] = {
    "registry.access.redhat.com": Builds("-3.10"),
    "registry.redhat.io": Builds("3.11"),
}
ORIGIN_REGISTRIES: Dict[str, Builds] = {
    "docker.io": Builds("-3.11.339"),
    "quay.io": Builds("3.11.340-"),
}
ETCD_IMAGE_VERSIONS: Dict[str, Builds] = {
    "3.2.15": Builds("3.10-3.10.9"),
    "3.2.22": Builds("3.10.10-3.11.161"),
    "3.2.26": Builds("3.11.162-3.11.219"),
    "3.2.28": Builds("3.11.220-3.11.452"),
    "3.2.32": Builds("3.11.453-"),
}

TESTS_REGISTRY_LOGINS = Builds("3.11")
CONTROL_PLANE_TESTS_EVERY_NODES_LOGIN = Builds("3.11.2-")
# The image on which enterprise tries a login. {pod} is the pod image's own path and tag.
LOGIN_TEST_IMAGES: Dict[str, Builds] = {
    "openshift3/ose:latest": Builds("3.11-3.11.136"),
    "openshift3/ose-pod:latest": Builds("3.11.137-3.11.141"),
    "openshift3/ose-pod:{tag}": Builds("3.11.142-3.11.153"),
    "{pod}": Builds("3.11.154-"),
}
ADDITIONAL_LOGINS_SHARE_THE_TEST_IMAGE = Builds("3.11.137-")

# The components whose pods the upgrade waits for, in the builds that name their images after oreg_url.
COMPONENT_IMAGES: Dict[str, Builds] = {
    "web-console": Builds("3.10-"),
    "console": Builds("3.11-"),
    "service-catalog": Builds("3.10-"),
    "template-service-broker": Builds("3.10-"),
    "cluster-monitoring-operator": Builds("3.11-"),
}
# Before, each had a prefix of its own, which by default names the public registry.
COMPONENT_IMAGES_BY_PREFIX: Dict[str, Builds] = {
    "web-console": Builds("3.9.1-3.9"),
    "service-catalog": Builds("3.9.1-3.9"),
    "template-service-broker": Builds("3.9.1-3.9"),
}
