"""Where people look things up. These are only ever shown as links, never fetched."""

import re
from urllib.parse import quote

LOOPBACK = ("127.0.0.1", "localhost", "::1")
DOWNLOADS = "https://geneontology.org/docs/download-go-annotations/"


def term_url(term_id: str) -> str:
    if term_id.startswith("GO:"):
        return f"https://www.ebi.ac.uk/QuickGO/term/{quote(term_id, safe=':')}"
    return f"https://www.ebi.ac.uk/ols4/search?q={quote(term_id, safe=':')}"


def gene_url(gene_id: str) -> str | None:
    """None for a name without a database."""
    database, _, local = gene_id.partition(":")
    if database == "NCBIGene":
        return f"https://www.ncbi.nlm.nih.gov/gene/{quote(local, safe='')}"
    page = f"https://amigo.geneontology.org/amigo/gene_product/{quote(gene_id, safe=':')}"
    return page if local else None


def pubmed_url(references: str) -> str | None:
    """A page of the PubMed IDs among the references, if there are any."""
    ids = list(dict.fromkeys(re.findall(r"PMID:([0-9]+)", references)))[:20]
    return f"https://pubmed.ncbi.nlm.nih.gov/?term={','.join(ids)}" if ids else None
