# Each section builds figures/NAME.pdf, .png and .csv. Change a value and run the same command
# again: only what depends on it is recomputed. docs/configuration.md has the details.
#
# Every section with a random signal takes `prior`, the distribution of its nonzeros: gaussian (the
# default), laplace, uniform, rademacher, {name: power_law, gamma: 1} or
# {name: empirical, samples: FILE}.

seed: 2015                    # the root of every random instance
solver: cvxopt                # for Figures 5.5 to 5.7: cvxopt, homotopy or auto
memory_gb:                    # refuse jobs that need more; empty means this machine's memory
smoke: false                  # true builds every target at a tiny size, to try a setup
style:                        # of the figures: see docs/configuration.md
studies:                      # your own studies: see docs/studies.md and examples/

# `snakemake` builds these.

fig5_2:                       # the Basis Pursuit boundary
  smallest_rho: 1e-12         # the left end of the log-scale view

fig5_3:                       # A0 and A2 against τ
  rho: 0.15                   # K/N
  largest_tau:                # the right end of the axis; empty means about 2.5 τ_c

fig5_4:                       # B0 and B2 against τ, for Elastic Net
  rho: 0.15                   # K/N
  ratio: 0.8                  # λ2/λ1
  largest_tau:                # the right end of the axis; empty means about 2.5 τ_c

fig5_5:                       # MSE against α
  size: 200                   # N
  nonzeros: 30                # K
  prior: gaussian             # of the nonzeros
  lambda1: 1e-6               # the weight of the ℓ1 penalty
  ratios: [0, 0.4, 0.8]       # λ2/λ1, a curve each
  sigma2: 1                   # σ²; 0 is the constraint y = Hx
  noise_var: 0                # the variance of the noise on y
  trials: 100                 # instances for each marker
  alphas:                     # M/N, rounded to whole M; empty means a grid around the transitions

fig5_6:                       # MSE against λ, without noise
  size: 1000                  # N
  nonzeros: 150               # K
  offsets: [0, 0.05, 0.15, 0.4]  # α − α_c for Basis Pursuit, a curve each
  nearby: [-0.1, -0.03, -0.01, 0.01, 0.03]  # α/α_c − 1 of more curves, from the theory alone
  ratio: 0.4                  # λ2/λ1 of the Elastic Net curve, which is at its own α_c
  smallest_lambda: 1e-12      # where the theory curves end
  window: [0.01, 0.1]         # the range of λ in which slopes are fitted
  lambdas: [0.04, 0.1, 0.2, 0.5]  # simulated; at α_c, finite N leaves the theory below these
  trials: 25                  # instances for each marker

fig5_7:                       # MSE against λ with noise; the points around minima use solver auto
  size: 1000                  # N
  nonzeros: 150               # K
  noise_vars: [3e-2, 1e-2, 1e-3, 1e-4]  # a curve each
  smallest_noise_var: 1e-12   # the left end of the panel of λ_opt
  lambdas: [0.03, 0.06, 0.12, 0.3]  # simulated; at α_c, finite N leaves the theory below these
  offset: 0.15                # α − α_c of the middle panel
  trials: 30                  # instances for each marker

table5_2:                     # critical exponents
  rho: 0.15                   # K/N
  ratio: 0.4                  # λ2/λ1 for Elastic Net
  prior: gaussian             # of the nonzeros; its γ sets the exponents

universality:                 # critical exponents against γ
  rho: 0.15                   # K/N
  ratio: 0.4                  # λ2/λ1 for Elastic Net
  gammas: [-0.5, -0.25, 0, 0.5, 1, 2, 3]  # power-law priors, with density ∝ |x|^γ
  gap: 1                      # Δ: the gapped prior is ±Δ

elastic_net_boundary:         # the printed boundary and the corrected one, against simulation
  size: 1000                  # N
  nonzeros: 150               # K
  ratios: [0, 0.4, 0.8]       # λ2/λ1
  trials: 40                  # instances for each ratio

# `snakemake extended` adds these. Those that minimise an ℓ1 penalty take `solver`, as the one above
# does. It is auto if unset.

phase_diagram:                # the chance of recovery over (ρ, α)
  size: 200                   # N
  ratios: [0, 0.8]            # λ2/λ1, a panel each
  trials: 100                 # instances for each column
  # K/N, a column each
  rhos: [0.025, 0.075, 0.125, 0.175, 0.225, 0.275, 0.325, 0.375, 0.425, 0.475, 0.525, 0.575,
         0.625, 0.675, 0.725, 0.775]

finite_size:                  # the transition as N grows
  sizes: [100, 200, 400, 800, 1600]  # N
  rho: 0.15                   # K/N
  ratios: [0, 0.4, 0.8]       # λ2/λ1
  excess_alpha: 0.4           # where the MSE of Basis Pursuit is compared with the theory
  excess_lambda1: 1e-6        # and at which λ1
  trials: 150                 # instances for each size

susceptibility:               # χ̄ and the cavity field
  size: 1000                  # N
  nonzeros: 150               # K
  alphas: [0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7]  # M/N
  lasso_lambda1: 0.1          # large enough that M exceeds the support by tens
  elastic_net_lambda1: 1e-6   # Elastic Net has no such need
  ratio: 0.4                  # λ2/λ1 for Elastic Net
  field_alpha: 0.4            # where the LASSO's cavity field is collected
  basis_pursuit_lambda1: 1e-6  # for the two phases of Remark 3
  trials: 50                  # instances for each marker

ridge:                        # ridge regression three ways
  size: 200                   # N
  nonzeros: 30                # K
  alphas: [0.1, 0.3, 0.5, 0.7, 0.9, 1.1, 1.3, 1.6, 2]  # M/N
  lambda2s: [0.01, 0.1, 1]    # a curve each
  noise_var: 0.01             # the variance of the noise on y
  scatter_alpha: 0.3          # where the estimate's scatter is collected, for Remark 2
  trials: 200                 # instances for each marker

temperature:                  # the equations at finite β
  size: 200                   # N
  nonzeros: 30                # K
  alpha: 0.6                  # M/N
  lambda1: 0.1                # of the ℓ1 penalty
  lambda2: 0.2                # of the ridge penalty
  noise_var: 0.01             # the variance of the noise on y
  betas: [3, 10, 30, 100, 300, 1000]  # inverse temperatures that are simulated
  sweeps: 150                 # of each of the sampler's two chains, after its warm-up
  trials: 60                  # instances for each marker

correlated:                   # matrices with covariances C and D
  size: 400                   # N
  nonzeros: 60                # K
  alpha: 0.5                  # M/N
  lambda1: 0.1                # of the LASSO
  lambda2: 0.1                # of ridge
  noise_var: 0.01             # the variance of the noise on y
  row_correlation: 0.5        # C_ij = row_correlation^|i − j|
  column_correlations: [0, 0.2, 0.4, 0.6, 0.8]  # D_ab = column_correlation^|a − b|
  boundary_rho: 0.05          # K/N for the test of Eq. 5.42
  samples: 32                 # draws of the effective problem in each of four solutions
  trials: 200                 # instances for each marker

ensembles:                    # other kinds of matrix
  size: 400                   # N
  rhos: [0.05, 0.15, 0.3, 0.5, 0.7]  # K/N
  ratio: 0                    # λ2/λ1
  ensembles: [gaussian, rademacher, partial_dct, orthonormal]  # a marker shape each
  priors: [gaussian, laplace, uniform, rademacher]  # compared on Gaussian matrices, for Remark 5
  priors_rho: 0.15            # K/N there
  priors_ratio: 0.8           # λ2/λ1 of the Elastic Net that is shown for contrast
  trials: 60                  # instances for each marker

cvxopt_defaults:              # Figure 5.5 from CVXOPT at its default tolerances, not certified
  size: 200                   # N; the time grows as N³
  nonzeros: 30                # K
  lambda1: 1e-6               # the weight of the ℓ1 penalty
  ratios: [0, 0.8]            # λ2/λ1
  alphas:                     # M/N; empty means a grid around the transitions
  trials: 40                  # instances for each marker

exponents:                    # Table 5.2 by simulation; about 10 minutes of one core
  size: 262144                # N of the fast transforms
  rho: 0.15                   # K/N; Table 5.2 shows the slopes if rho, ratio and prior are its own
  ratio: 0.4                  # λ2/λ1 for Elastic Net
  prior: {name: gaussian, stratified: true}  # nonzeros at the exact quantiles, for less scatter
  distances: [0.01, 0.04]     # α_c − α; in each of these lists the least two are the window
  noise_vars: [1e-4, 1e-3]    # at α_c, both for λ → 0 and for the best λ
  lambdas: [1e-3, 1e-2, 0.1]  # at α_c, without noise
  offsets: [0.01, 0.02, 0.04]  # α − α_c of the curves that collapse
  collapse_lambdas: [1e-4, 3e-4, 2e-3, 1e-2]  # along each; the power is fitted to the least two
  trials: 12                  # instances for each marker
  dense_sizes: [100, 200, 400, 800]  # N of the Gaussian matrices
  dense_lambdas: [1e-4, 3e-4]  # the least stands for λ → 0, and two give a collapse in N
  dense_trials: 1000          # instances for each of those sizes

cavity:                       # chapter 4's two steps, carried out
  sizes: [50, 100, 200, 400]  # N
  rho: 0.15                   # K/N
  alpha: 0.5                  # M/N
  lambda1: 0.1                # the weight of the penalty
  ratio: 0.4                  # λ2/λ1 with the ℓ1 penalty
  noise_var: 0.01             # the variance of the noise on y
  power: 1.5                  # p of the smooth ℓp penalty, whose χ is tested too
  variables: 4                # in each instance, those for which each measurement is removed too
  trials: 40                  # instances for each size
  diagnosis_size: 400         # N at which χ̄ is to tell failure from recovery
  diagnosis_trials: 400       # instances for each method there

spectra:                      # other singular values, and matrices that are not random
  size: 8192                  # N of the cosine transforms
  dense_size: 1000            # N of the dense matrices, and of the lowest frequencies
  rho: 0.15                   # K/N
  alpha: 0.5                  # M/N
  prior: {name: gaussian, stratified: true}  # nonzeros at the exact quantiles, for less scatter
  noise_var: 0.01             # the variance of the noise on y
  lambdas: [0.01, 0.03, 0.1, 0.3, 1]  # λ1 in the top row
  row_correlation: 0.8        # of one of the dense matrices
  condition_number: 30        # of one of the fixed transforms
  condition_numbers: [1, 3, 10, 30, 100]  # in the third panel
  lambda1: 0.05               # in the third panel
  equivalence_size: 2000      # N at which fast_gaussian is compared with gaussian
  equivalence_alphas: [0.2, 0.3, 0.6, 0.7]  # and where: in both phases
  trials: 50                  # instances for each marker

image:                        # a picture from a part of its measurements; it takes no prior or solver
  side: 256                   # in pixels: a power of 2
  alpha: 0.3                  # M/N
  noise_var: 1e-4             # the variance of the noise on y; greys go from 0 to 1
  lambdas: [0.003, 0.01, 0.03, 0.1, 0.3]  # λ1, a marker each
  shown_lambda: 0.01          # λ1 of the picture that is shown
  trials: 10                  # matrices for each marker

penalties:                    # Proposition 1 for bounded, weighted and smooth penalties
  size: 8192                  # N of the fast transforms, for the MSE
  rho: 0.15                   # K/N
  prior: {name: gaussian, stratified: true}  # made positive for x ≥ 0; the box has nonzeros of 1
  alphas: [0.15, 0.25, 0.35, 0.45, 0.6, 0.8]  # M/N
  lambda1: 0.05               # the weight of each penalty
  noise_var: 0.01             # the variance of the noise on y
  known: 0.5                  # the share of the support that is known, and has no penalty
  powers: [1.2, 1.5]          # p of ℓp, a curve each
  width: 0.1                  # of Huber's penalty
  trials: 20                  # instances for each marker of the MSE
  dense_size: 300             # N of the Gaussian matrices, for the boundaries and χ̄
  rhos: [0.05, 0.15, 0.3, 0.5, 0.7]  # K/N of the boundaries' markers
  widths: [1e-4, 1e-3, 1e-2, 0.1, 1]  # Huber's, at which χ̄ is measured
  huber_alpha: 0.8            # M/N there
  dense_trials: 30            # instances for each of those markers

fig2_1:                       # the ℓp penalties
  powers: [0, 0.5, 1, 2]      # p

fig2_2:                       # reconstruction by the least ℓ2 norm
  size: 100                   # N
  nonzeros: 10                # K
  measurements: 60            # M

fig2_3:                       # reconstruction by the least ℓ1 norm
  size: 100                   # N
  nonzeros: 10                # K
  measurements: 60            # M

fig2_4:                       # why ℓ1 gives sparse solutions
  row: [0.5, 1]               # the one row of H
  measurement: 1              # y

fig5_1:                       # the soft threshold
  threshold: 0.8              # θ
