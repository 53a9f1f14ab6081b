.PHONY: test-newest-python

# The README names the range of Pythons. CI's own is the oldest.
NEWEST_PYTHON := 3.14
NEWEST := $(CURDIR)/.tools/python$(NEWEST_PYTHON)

test-newest-python: $(NEWEST)/bin/python ## Run `make test` on the newest Python that we claim
	$(MAKE) test PYTHON=$< VENV=.venv$(NEWEST_PYTHON)

$(NEWEST)/bin/python:
	micromamba create --quiet --yes --prefix $(NEWEST) --channel conda-forge python=$(NEWEST_PYTHON)
