# What the rules' jobs import, for `snakemake --sdm conda`.
channels:
  - conda-forge
dependencies:
  - python>=3.11,<3.14
  - cvxopt>=1.3.2
  - lazy-loader>=0.4
  - matplotlib-base>=3.9
  - mpmath>=1.3
  - numba>=0.61
  - numpy>=2.1
  - pandas>=2.2
  - pydantic>=2.9
  - scipy>=1.14
  - seaborn-base>=0.13
  - tqdm>=4.66
