# Source this file from bash to use the bundle's ad-hoc actions and filters outside its playbooks.
preflight_bundle=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
export ANSIBLE_ACTION_PLUGINS="$preflight_bundle/action_plugins${ANSIBLE_ACTION_PLUGINS:+:$ANSIBLE_ACTION_PLUGINS}"
export ANSIBLE_FILTER_PLUGINS="$preflight_bundle/filter_plugins${ANSIBLE_FILTER_PLUGINS:+:$ANSIBLE_FILTER_PLUGINS}"
export ANSIBLE_LIBRARY="$preflight_bundle/library${ANSIBLE_LIBRARY:+:$ANSIBLE_LIBRARY}"
unset preflight_bundle
