"""GO's evidence codes, and the Evidence and Conclusion Ontology classes that stand for them."""

CODES = (
    *("EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP"),
    *("IBA", "IBD", "IKR", "IRD", "ISS", "ISO", "ISA", "ISM", "IGC", "RCA"),
    *("TAS", "NAS", "IC", "ND", "IEA"),
)


def go_code(evidence: str) -> str:
    return evidence.upper()
