# How each folder of .tools/ is installed. Its .installed file marks a finished installation.

# Nothing is compiled at installation, so each tool must keep what it compiles.
unexport PYTHONDONTWRITEBYTECODE

PIP_INSTALL := -m pip install --quiet --disable-pip-version-check --no-warn-script-location --no-deps --requirement

VIRTUALENVS := $(patsubst %,.tools/%/.installed,run conda)
SHARED_PYTHON := .tools/python2.7-controller
ANSIBLES_FROM_PYPI := $(patsubst %,.tools/ansible-%/.installed,2.3 2.4 2.6 2.9)
ANSIBLES_FROM_CONDA := $(patsubst %,.tools/ansible-%/.installed,2.5 2.7 2.8)
OLDEST_CONTROLLER := .tools/ansible-2.1/.installed
CONDA_WITH_PIP := $(SHARED_PYTHON)/.installed $(patsubst %,.tools/%/.installed,dev python3.6 ansible-2.9-py36 ansible-latest sanity)
CONDA_ONLY := $(patsubst %,.tools/%/.installed,python2.7 kube)
LAB := debian-packages $(CONDA_WITH_PIP) $(CONDA_ONLY) $(ANSIBLES_FROM_PYPI) $(ANSIBLES_FROM_CONDA) $(COLLECTION)
TOGETHER := --no-print-directory --silent --jobs=4

# conda-forge's Python is built with optimizations. One without, as pyenv builds it, takes a third longer.
.tools/dev/.installed: SPECS := python=3.11 pip
.tools/python2.7/.installed: SPECS := python=2.7.15 pyyaml=5.3.1
$(SHARED_PYTHON)/.installed: SPECS := python=2.7.15 pyyaml=5.3.1 pip=20.1.1
.tools/ansible-2.5/.installed: SPECS := 'ansible ==2.5.5 py27_0'
.tools/ansible-2.7/.installed: SPECS := 'ansible ==2.7.10 py27_0'
.tools/ansible-2.8/.installed: SPECS := 'ansible ==2.8.6 py27_0'
$(patsubst %,.tools/%/.installed,python3.6 ansible-2.9-py36 sanity): SPECS := python=3.6.15 pip=21.3.1
.tools/ansible-latest/.installed: SPECS := python=3.13 pip
.tools/kube/.installed: SPECS := kubernetes-server=1.17.2 kubernetes-client=1.17.2 etcd=3.4.3 openshift-cli=4.20.2

lab: ## Install everything that the lab runs
	@$(MAKE) $(TOGETHER) $(LAB)

.PHONY: debian-packages
debian-packages:
	@$(PINS)/debian_packages.sh

$(VIRTUALENVS): .tools/%/.installed: $(PINS)/%.txt
	@$(PYTHON) -c 'import sys; (3, 10) <= sys.version_info[:2] <= (3, 12) or sys.exit( \
		"ansible-core 2.16 needs Python 3.10 to 3.12. Name one: make PYTHON=python3.11 ...")'
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/python $(PIP_INSTALL) $<
	@touch $@

$(CONDA_ONLY): | .tools/conda/.installed
	.tools/conda/bin/python $(PINS)/conda_install.py $(CURDIR)/$(@D) $(SPECS)
	@touch $@

# Few of Ansible's thousands of modules are ever imported, so none is compiled ahead.
$(CONDA_WITH_PIP): .tools/%/.installed: $(PINS)/%.txt | .tools/conda/.installed
	rm -rf $(@D)
	.tools/conda/bin/python $(PINS)/conda_install.py $(CURDIR)/$(@D) $(SPECS)
	$(@D)/bin/python $(PIP_INSTALL) $< --no-compile
	@touch $@

# The Ansibles on Python 2.7 share one Python and its libraries, through hard links.
$(ANSIBLES_FROM_PYPI) $(OLDEST_CONTROLLER): .tools/%/.installed: $(PINS)/%.txt $(PINS)/python2.7-controller.txt | $(SHARED_PYTHON)/.installed
	rm -rf $(@D) && mkdir $(@D) && cp -al $(SHARED_PYTHON)/* $(@D)
	$(@D)/bin/python $(PIP_INSTALL) $< --no-compile --no-binary ansible
	@touch $@

# These come built, in a third of pip's time. conda-forge lacks the last builds of the others, which the upgrades use.
$(ANSIBLES_FROM_CONDA): $(PINS)/python2.7-controller.txt | $(SHARED_PYTHON)/.installed
	rm -rf $(@D)
	.tools/conda/bin/python $(PINS)/conda_install.py --no-deps $(CURDIR)/$(@D) $(SPECS)
	cp -alf $(SHARED_PYTHON)/* $(@D)
	@touch $@

.tools/installer/.installed: $(PINS)/installer.txt | .tools/ansible-2.6/.installed
	.tools/ansible-2.6/bin/python $(PIP_INSTALL) $< --upgrade --target $(@D)
	@touch $@

# A link to the whole checkout would contain itself.
$(COLLECTION):
	@mkdir -p $@
	@ln -s $(addprefix ../../../../../,galaxy.yml meta playbooks plugins roles) $@
