"""GO's rules on what a prediction may become: one list for the queue and for the exports."""

import numpy as np
from numpy.typing import ArrayLike

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Mask, holds

COMPLEX = "GO:0032991"
SELF_BINDING = ("GO:0042803", "GO:0051260", "GO:0051289", "GO:0070207", "GO:0043621", "GO:0032840")
NEGATED = "negated by a NOT"


def objections(annotations: Annotations, genes: ArrayLike, terms: ArrayLike) -> dict[str, Mask]:
    """For each rule, the pairs that break it."""
    ontology, genes, terms = annotations.ontology, np.asarray(genes), np.asarray(terms)
    is_complex = annotations.genes.index.str.startswith("ComplexPortal:")
    return {
        NEGATED: holds(annotations.ruled_out, genes, terms),
        "not a term for direct annotation": ~ontology.suggestible[terms],
        "self-binding needs evidence of the interaction": ontology.under(SELF_BINDING)[terms],
        "a complex is not part of a complex term": is_complex[genes]
        & ontology.under([COMPLEX])[terms],
    }
