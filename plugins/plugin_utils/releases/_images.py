# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The images that the upgrade pulls."""

from ._builds import table

ENTERPRISE_REGISTRIES = table("ENTERPRISE_REGISTRIES")
ORIGIN_REGISTRIES = table("ORIGIN_REGISTRIES")
ETCD_IMAGE_VERSIONS = table("ETCD_IMAGE_VERSIONS")

# The image on which enterprise tries a login. {pod} is the pod image's own path and tag.
LOGIN_TEST_IMAGES = table("LOGIN_TEST_IMAGES")

# The components whose pods the upgrade waits for, in the builds that name their images after oreg_url.
COMPONENT_IMAGES = table("COMPONENT_IMAGES")
# In earlier builds each component has a prefix of its own, which by default names the public registry.
COMPONENT_IMAGES_BY_PREFIX = table("COMPONENT_IMAGES_BY_PREFIX")
