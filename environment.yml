# conda env create -f environment.yml && conda activate sparse-cavity
name: sparse-cavity
channels:
  - conda-forge
dependencies:
  - python>=3.11,<3.14
  - cvxopt>=1.3.2
  - filelock>=3.16
  - joblib>=1.4
  - lazy-loader>=0.4
  - llvmlite>=0.44
  - matplotlib-base>=3.9
  - mpmath>=1.3
  - numba>=0.61
  - numpy>=2.1
  - pandas>=2.2.2
  - psutil>=6
  - pydantic>=2.11
  - pyyaml>=6.0.1
  - scipy>=1.14
  - seaborn-base>=0.13
  - tqdm>=4.66
  - typer>=0.19
  - pip
  - pip:
      - snakemake[reports]>=9.27,<10  # not on conda-forge
      - --editable=.
