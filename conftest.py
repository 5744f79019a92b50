import os

import numpy as np
import pytest

import cfguide as cf

# A progress bar appears only on a slow run, and nbval would take it for changed output.
os.environ["TQDM_DISABLE"] = "1"


@pytest.fixture(autouse=True)
def names_for_doctests(doctest_namespace):
    doctest_namespace.update(cf=cf, np=np)
