"""docker's unit and settings, as the installer leaves them."""

from tests.lab.openshift import units


def files(installation):
    settings = "OPTIONS='--selinux-enabled --log-driver=journald'\n"
    settings += 'if [ -z "${DOCKER_CERT_PATH}" ]; then\n    DOCKER_CERT_PATH=/etc/docker\nfi\n'
    if installation.build.enterprise:
        settings += "ADD_REGISTRY='--add-registry registry.access.redhat.com'\n"
    return units.unit(units.PACKAGED, "docker", "/usr/bin/dockerd-current $OPTIONS") | {
        "/etc/sysconfig/docker": settings,
        "/etc/sysconfig/docker-network": "DOCKER_NETWORK_OPTIONS=' --mtu=1450'\n",
    }
