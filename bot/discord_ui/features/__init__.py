"""A module or package for each feature. `runtime/feature_list.py` names the `setup` function of each."""
