"""A host's own state: its size, its files, its certificates and its images."""

from tests.conformance.case import LAST_3_9, LAST_3_10, LAST_3_11, case
from tests.lab.contents import File, Symlink
from tests.lab.installation import FACT_FILE, MASTER_CONFIG
from tests.lab.pki import Certificate, authority
from tests.lab.public_registries import RED_HAT, RED_HAT_WITH_LOGIN, withdraw
from tests.lab.workloads import router_certificate

_SERVING = "/etc/origin/master/master.server.crt"


@case(control_plane=[LAST_3_9], check="host.disk")
def small_disks(cluster):
    for host in cluster.hosts:
        host.disk_gb = 4


@case(nodes=[LAST_3_10], check="host.memory")
def little_memory(cluster):
    cluster.host("node1").memory_gb = 4


@case(control_plane=[LAST_3_10], check="host.master_paths")
def audit_log_outside_the_pod(cluster):
    cluster.host("master1").files[MASTER_CONFIG]["auditConfig"] = {"auditFilePath": "/var/log/audit-ocp.log"}


@case(nodes=[LAST_3_9], check="fact_cache.well_formed")
def fact_file_holds_a_list(cluster):
    cluster.host("node1").files[FACT_FILE] = '{"node": []}'


@case(nodes=[LAST_3_11], check="fact_cache.well_formed")
def fact_file_cut_short(cluster):
    cluster.host("node1").files[FACT_FILE] = '{"node": {'


@case(nodes=[LAST_3_10], check="fact_cache.complete")
def fact_file_lost(cluster):
    cluster.host("node1").files[FACT_FILE] = None


@case(nodes=[LAST_3_11], check="certificates.expiry", ansible="2.9")
def certificate_with_100_days_on_ansible_2_9(cluster):
    cluster.host("master1").files[_SERVING].days = 100


@case(nodes=[LAST_3_11], check="certificates.expiry")
def certificate_with_100_days(cluster):
    cluster.host("master1").files[_SERVING].days = 100


@case(control_plane=[LAST_3_11], check="certificates.readable")
def kubelet_client_certificate_lost(cluster):
    cluster.host("master1").files["/etc/origin/master/master.kubelet-client.crt"] = "not a certificate\n"


@case(control_plane=[LAST_3_9], check="certificates.readable")
def serving_certificate_emptied(cluster):
    cluster.host("master1").files[_SERVING] = ""


@case(nodes=[LAST_3_9], check="certificates.readable")
def nodes_kubeconfig_lost(cluster):
    cluster.host("node1").files["/etc/origin/node/system:node:node1.example.com.kubeconfig"] = None


@case(nodes=[LAST_3_10])
def nodes_serving_key_lost(cluster):
    cluster.host("node1").files["/etc/origin/node/server.key"] = None


@case(control_plane=[LAST_3_11], check="certificates.single_authority")
def chain_in_the_authority(cluster):
    cluster.host("master1").files["/etc/origin/master/ca.crt"] = authority().pem() + authority("other").pem()


@case(nodes=[LAST_3_11], check="images.available")
def pod_image_not_published(cluster):
    for registry in (RED_HAT, RED_HAT_WITH_LOGIN):
        for tag in (cluster.target.release, cluster.target.version):
            withdraw(cluster, f"{registry}/openshift3/ose-pod:v{tag}")


@case(nodes=[LAST_3_9, LAST_3_10, LAST_3_11], check="images.available")
def no_skopeo(cluster):
    cluster.host("node1").remove("skopeo")


@case(nodes=[LAST_3_9], check="fact_cache.readable")
def fact_file_executable(cluster):
    files = cluster.host("node1").files
    files[FACT_FILE] = File(files[FACT_FILE], 0o755)


@case(control_plane=["3.5.48"], check="fact_cache.consistent", ansible="2.3")
def fact_file_remembers_several_masters(cluster):
    cluster.host("master1").files[FACT_FILE]["master"]["ha"] = True


def _mask(cluster, unit):
    cluster.host("node1").files[f"/etc/systemd/system/{unit}.service"] = Symlink("/dev/null")


@case(nodes=[LAST_3_9], check="host.network_manager")
def network_manager_masked(cluster):
    _mask(cluster, "NetworkManager")


@case(nodes=[LAST_3_11], check="host.dnsmasq")
def dnsmasq_masked(cluster):
    _mask(cluster, "dnsmasq")


@case(nodes=[LAST_3_11], check="host.tuned")
def tuned_masked(cluster):
    _mask(cluster, "tuned")


@case(nodes=[LAST_3_11], check="certificates.hosted")
def routers_certificate_expired(cluster):
    cluster.api_objects.append(router_certificate(Certificate("router", days=-1)))


@case(nodes=[LAST_3_10], check="host.registry_login")
def user_without_a_password(cluster):
    cluster.vars["oreg_auth_user"] = "puller"


@case(control_plane=[LAST_3_11], check="images.login")
def wrong_password_for_another_registry(cluster):
    login = {"host": RED_HAT_WITH_LOGIN, "user": "puller", "password": "expired"}
    cluster.vars["openshift_additional_registry_credentials"] = [login]


@case(control_plane=[LAST_3_11], check="host.aci_file")
def acis_file_is_only_on_the_controller(cluster):
    cluster.vars |= {"openshift_use_aci": True, "openshift_use_openshift_sdn": False}
    cluster.vars |= {"os_sdn_network_plugin_name": "cni", "aci_deployment_yaml_file": "/root/aci.yaml"}
