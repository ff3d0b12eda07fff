"""Information content: the fewer genes have a term, the more it says about them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Floats, Ints, incidence


@dataclass(frozen=True, eq=False)
class Information:
    """One value for each term of the ontology."""

    genes: Ints
    """Genes that have the term or a descendant."""
    total: Ints
    """Genes that have any term of the term's aspect."""
    content: Floats
    """-ln(genes / total), in nats. NaN for a term that no gene has."""


def information_content(annotations: Annotations) -> Information:
    aspect, names = pd.factorize(annotations.ontology.terms["aspect"])
    in_aspect = incidence(np.arange(len(aspect)), aspect, (len(aspect), len(names)))
    total = (annotations.direct @ in_aspect).sum(axis=0)[aspect]
    genes = annotations.term_sizes
    return Information(genes, total, np.log(total / np.where(genes, genes, np.nan)))
