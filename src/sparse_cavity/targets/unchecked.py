"""What the thesis states and no claim of the report covers, each with the reason."""

UNCHECKED = {
    "Chapters 1 and 2: the restricted isometry property (Remark 1), and the methods reviewed": (
        "They are results of others, which the thesis cites and does not derive. Certifying the "
        "restricted isometry of a given matrix is also intractable."
    ),
    "Chapter 3: the replica calculation, step by step": (
        "The limit of no replicas has no counterpart on an instance. We test its result, Eqs. 3.23 "
        "to 3.26, and not the stability of the replica-symmetric solution."
    ),
    "Eqs. 4.9 and 4.10, Figs. 4.1 to 4.3: the expansion in planar diagrams": (
        "We test its sum and the size of the fluctuations, and not the diagrams one by one."
    ),
    "Remark 2: a threshold on the ridge estimate makes both error rates small": (
        "It names no rate. The rates follow from the Gaussian law, which has a row."
    ),
    "Eqs. 5.9 to 5.13: the moments of a random projection": (
        "We test what they lead to: the mean and the variance in Remark 2."
    ),
    "Eqs. 5.43 and 5.61: their first terms": (
        "Our copy of the text has σ_ξ²/σ_ξ² in Eq. 5.43, and σ_ζ²/σ_ξ² in the next sentence, so "
        "the slip may be the copy's. The α_c of Eq. 5.61 equals α to the order that is kept there."
    ),
    "Eqs. 5.54, 5.55, 5.57, 5.58, 5.62 and 5.63: the constants C, D, C′ and D′": (
        "The thesis gives no values. We test the exponents that follow."
    ),
    "The plotted values of every figure": "We had no images, only the text and the captions.",
}
