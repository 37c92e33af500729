"""Proposition 1's kind of theory, on a picture."""

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows, within


@check("image")
def picture(image: Evidence) -> Claim:
    """The predicted error of a fixed, compressible signal, against the real one."""
    settings, (shown,) = image.settings, image["shown"].itertuples()
    verdict, agreement = follows(image["main"], "mse", 0.03)
    return Claim(
        "Chapter 6",
        "The cavity method can treat a particular signal, and not only an average over signals.",
        f"For a {settings['side']} × {settings['side']} picture at α = {settings['alpha']:g}, the "
        f"MSE is {agreement}. The picture shown has {shown.mse:.3g}, and "
        f"{shown.theory_mse:.3g} was predicted from the histogram of its Haar coefficients.",
        within("3%"),
        verdict,
        ("image.png",),
        kind="simulation",
        needs={
            "a side of 128 or more": settings["side"] >= 128,
            "α ≥ 0.1": settings["alpha"] >= 0.1,
            "10 trials": settings["trials"] >= 10,
        },
    )
