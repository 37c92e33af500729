# What the rules' jobs import, for `snakemake --sdm conda`. The libraries that can change a number
# or a drawing need exact versions, because those are part of the cache keys.
channels:
  - conda-forge
dependencies:
  - python=3.13
  - cvxopt==1.3.3
  - lazy-loader>=0.4
  - llvmlite>=0.44
  - matplotlib-base==3.11.2
  - mpmath==1.4.1
  - numba==0.68.0
  - numpy==2.5.4
  - pandas==3.0.6
  - pydantic>=2.11
  - scipy==1.18.1
  - seaborn-base==0.13.2
  - tqdm>=4.66
