# Every target at the small size that its study names:
#   snakemake extended --configfile tests/smoke.yaml --directory smoke
smoke: true
