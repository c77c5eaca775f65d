"""scheduler.json. An upgrade replaces it only if it is an earlier release's default, so the order matters."""

_PREDICATES = {  # The first and last minor release that has each.
    "NoVolumeZoneConflict": (2, 11),
    "MaxEBSVolumeCount": (2, 11),
    "MaxGCEPDVolumeCount": (2, 11),
    "MaxAzureDiskVolumeCount": (7, 11),
    "MatchInterPodAffinity": (4, 11),
    "NoDiskConflict": (2, 11),
    "GeneralPredicates": (3, 11),
    "PodToleratesNodeTaints": (3, 11),
    "CheckNodeMemoryPressure": (3, 11),
    "CheckNodeDiskPressure": (4, 11),
    "NoVolumeNodeConflict": (7, 8),
    "CheckVolumeBinding": (9, 11),
}
_PRIORITIES = {  # The first minor release that has each, and its weight.
    "SelectorSpreadPriority": (2, 1),
    "InterPodAffinityPriority": (4, 1),
    "LeastRequestedPriority": (2, 1),
    "BalancedResourceAllocation": (2, 1),
    "NodePreferAvoidPodsPriority": (4, 10000),
    "NodeAffinityPriority": (2, 1),
    "TaintTolerationPriority": (3, 1),
}


def policy(build):
    predicates = [{"name": name} for name, (first, last) in _PREDICATES.items() if first <= build.minor <= last]
    priorities = [
        {"name": name, "weight": weight} for name, (first, weight) in _PRIORITIES.items() if first <= build.minor
    ]
    region = {"name": "Region", "argument": {"serviceAffinity": {"labels": ["region"]}}}
    zone = {"name": "Zone", "argument": {"serviceAntiAffinity": {"label": "zone"}}, "weight": 2}
    return {
        "apiVersion": "v1",
        "kind": "Policy",
        "predicates": [*predicates, region],
        "priorities": [*priorities, zone],
    }
