# snakemake figures/heat_map.pdf --configfile examples/heat_map.yaml
# The error over (α, λ1) with noise. A small λ1 overfits as M nears N.
studies:
  heat_map:
    size: 400
    rho: 0.1
    noise_var: 0.01
    sweep:
      - {parameter: alpha, values: {from: 0.2, to: 0.9, count: 8}}
      - {parameter: lambda1, values: {from: 1e-3, to: 1, count: 10, scale: log}}
    trials: 30
