"""Annotations as other tools write them, GPI files, and what the report says of releases."""

import pandas as pd
import pytest

from goanalysis.formats.questions import Question
from goanalysis.model.errors import InputError
from tests.builders import gaf
from tests.formats.reading import (
    CASES,
    CYCLE,
    NUCLEUS,
    REPAIR,
    noted,
    pairs,
    read,
    report,
    warnings,
    workbook,
)

EXPECTED = {("BRCA1", REPAIR), ("BRCA1", NUCLEUS), ("CDK1", CYCLE)}
LONG = pd.DataFrame(sorted(EXPECTED), columns=["gene", "go"])
GAF = gaf("P38398 BRCA1 repair", "P38398 BRCA1 nucleus", "P06493 CDK1 cycle")
GAF_ROWS = pd.DataFrame([line.split("\t") for line in GAF.splitlines()[1:]])
# In these, ¦ is a tab, and R, N and C after GO: are the terms of EXPECTED.
TOOLS = {
    "topGO": "BRCA1¦GO:R, GO:N\nCDK1¦GO:C\nBAX¦\n",
    "WEGO": "!WEGO\nBRCA1¦GO:R¦GO:N\nBAX\nCDK1¦GO:C¦\n",
    "spaces": "BRCA1 GO:R GO:N\nCDK1   GO:C\n",
    "one list with commas": "BRCA1,GO:R,GO:N\nCDK1,GO:C\n",
    "list inside CSV": 'gene,terms\nBRCA1,"GO:R,GO:N"\nCDK1,GO:C\n',
    "semicolons inside CSV": "gene,terms\nBRCA1,GO:R;GO:N\nCDK1,GO:C\n",
    "term first": "term¦gene\nGO:R¦BRCA1\nGO:N¦BRCA1\nGO:C¦CDK1\n",
    "term first, no header": "GO:R¦BRCA1\nGO:N¦BRCA1\nGO:C¦CDK1\n",
    "term, name, gene": "GO:R¦DNA repair¦BRCA1\nGO:N¦cell nucleus¦BRCA1\nGO:C¦cell cycle¦CDK1\n"
    * 2,
    "term and its genes": "GO:R¦BRCA1\nGO:N¦BRCA1, BRCA1\nGO:C¦CDK1\n",
    "BioMart": "Gene stable ID,GO term accession,GO term definition,Gene name\n"
    'ENSG1,GO:R,"Repair, unlike GO:0006260.",BRCA1\nENSG1,GO:N,,BRCA1\nENSG2,GO:C,,CDK1\n'
    "ENSG3,,,BAX\n",
    "biomaRt": '"","ensembl_gene_id","external_gene_name","go_id","go_linkage_type"\n'
    '"1","ENSG1","BRCA1","GO:R","IDA"\n"2","ENSG1","BRCA1","GO:N","IEA"\n'
    '"3","ENSG2","CDK1","GO:C","IDA"\n',
    "AnnotationDbi": "SYMBOL GO EVIDENCE ONTOLOGY\n1 BRCA1 GO:R IDA BP\n2 BRCA1 GO:N IEA CC\n"
    "3 CDK1 GO:C IDA BP\n4 BAX NA NA NA\n",
    "Blast2GO annot": "BRCA1¦GO:R¦breast cancer 1\nBRCA1¦GO:N\nCDK1¦GO:C¦kinase\n"
    "CDK1¦EC:2.7.11.22\n",
    "Blast2GO table": "Tags¦SeqName¦Description¦Length¦GO IDs\n"
    "[MAPPED]¦BRCA1¦breast cancer¦99¦P:GO:R; C:GO:N\n[MAPPED]¦CDK1¦kinase¦70¦P:GO:C\n",
    "InterProScan": "BRCA1¦f01a¦99¦Pfam¦PF1¦BRCT¦1¦9¦1E-5¦T¦21-03-2019¦IPR1¦BRCT¦"
    "GO:R(InterPro)|GO:N(PANTHER)\n"
    "BAX¦0c1e¦99¦Coils¦Coil¦¦1¦9¦-¦T¦21-03-2019\n"
    "CDK1¦a7b2¦70¦Pfam¦PF2¦kinase¦1¦9¦1E-9¦T¦21-03-2019¦IPR2¦kinase¦GO:C\n",
    "eggNOG-mapper": "## emapper-2.1.1\n#query¦seed_ortholog¦evalue¦Preferred_name¦GOs¦EC\n"
    "BRCA1¦9606.P1¦0.0¦x¦GO:R,GO:N¦-\nBAX¦9606.P2¦0.0¦y¦-¦-\nCDK1¦9606.P3¦0.0¦z¦GO:C¦2.7\n"
    "## 3 queries\n",
    "Trinotate": "#gene_id¦transcript_id¦gene_ontology_BLASTX\n"
    "BRCA1¦t1¦GO:R^biological_process^DNA repair`GO:N^cellular_component^nucleus\n"
    "CDK1¦t2¦GO:C^x^y\n",
    "UniProt": "Entry¦Gene Names (primary)¦Gene Ontology (GO)\n"
    "P38398¦BRCA1¦DNA repair [GO:R]; nucleus [GO:N]\nP06493¦CDK1¦mitotic cell cycle [GO:C]\n",
    "QuickGO": "GENE PRODUCT DB¦GENE PRODUCT ID¦SYMBOL¦QUALIFIER¦GO TERM¦GO EVIDENCE CODE¦"
    "WITH/FROM\n"
    "UniProtKB¦P38398¦BRCA1¦involved_in¦GO:R¦IDA¦\nUniProtKB¦P38398¦BRCA1¦located_in¦GO:N¦IC¦GO:C\n"
    "UniProtKB¦P06493¦CDK1¦involved_in¦GO:C¦IDA¦\nUniProtKB¦P06493¦CDK1¦NOT|located_in¦GO:N¦IDA¦\n",
    "NOT without a header": "BRCA1¦¦GO:R\nBRCA1¦¦GO:N\nCDK1¦¦GO:C\nCDK1¦NOT located_in¦GO:N\n",
    "GMT of Enrichr": "DNA repair (GO:R)¦¦BRCA1,1.0\nnucleus (GO:N)¦¦BRCA1,1.0\n"
    "cycle (GO:C)¦¦CDK1,1.0¦\n",
    "GMT of g:Profiler": "GO:R¦DNA repair¦BRCA1\nGO:N¦cell nucleus¦BRCA1\nGO:C¦cell cycle¦CDK1\n",
    "GMT of MSigDB": "GOBP_DNA_REPAIR¦https://x/GOBP_DNA_REPAIR¦BRCA1\n"
    "GOCC_NUCLEUS¦https://x/y¦BRCA1\n"
    "GOBP_MITOTIC_CELL_CYCLE¦https://x/z¦CDK1\n",
    "other spellings": "BRCA1¦GO_0006281\nBRCA1¦go:0005634\nCDK1¦GO:278\n",
    "title": "Annotations of my genes\n\nGene¦GO\n¦\nBRCA1¦GO:R\nBRCA1¦GO:N\nCDK1¦GO:C\n",
    "missing genes": "gene¦go\nBRCA1¦GO:R\nBRCA1¦GO:N\nCDK1¦GO:C\nNA¦GO:C\n#DIV/0!¦GO:C\n"
    "n/a¦GO:C\nNaN¦GO:C\n",
}
SAVED = {
    "pandas": LONG.to_csv(),
    "pandas, filtered": LONG.set_axis([3, 7, 8]).to_csv(),
    "pandas, unknown headings": LONG.set_axis([30, 700, 800]).set_axis(["a", "b"], axis=1).to_csv(),
    "R, filtered": LONG.set_axis([30, 700, 800]).to_csv(sep="\t", index_label=False),
    "UTF-16": LONG.to_csv(sep="\t", index=False).encode("utf-16"),
    "xlsx": workbook(about=[["See the next sheet"]], genes=[list(LONG), *LONG.to_numpy()]),
    "GAF as xlsx": workbook(gaf=GAF_ROWS),
    "GAF as CSV": GAF_ROWS.to_csv(header=False, index=False),
    "GAF with a header": GAF_ROWS.to_csv(sep="\t", index=False),
    "GAF in Latin-1": GAF.replace("\t\t\tprotein", "\tprotéine\t\tprotein").encode("latin-1"),
}


def spelled(text):
    for short, long in {"¦": "\t", "GO:R": REPAIR, "GO:N": NUCLEUS, "GO:C": CYCLE}.items():
        text = text.replace(short, long)
    return text


@pytest.mark.parametrize("tool", TOOLS)
def test_the_tables_of_other_tools(tool):
    assert pairs(read(spelled(TOOLS[tool]))) == EXPECTED


@pytest.mark.parametrize("how", SAVED)
def test_annotations_however_they_were_saved(how):
    assert pairs(read(SAVED[how])) == EXPECTED


def test_a_gene_called_not_does_not_negate_its_set():
    data = read(spelled("GO:R¦DNA repair¦BRCA1¦NOT¦PCNA\n"))
    assert pairs(data) == {("BRCA1", REPAIR), ("NOT", REPAIR), ("PCNA", REPAIR)}


def test_numeric_ids_stay_as_they_are_written():
    assert pairs(read(spelled("068724¦GO:R\n672.0¦GO:N\n"))) == {
        ("068724", REPAIR),
        ("672", NUCLEUS),
    }


def test_evidence_is_found_in_a_table_in_any_case():
    data = read(spelled("BRCA1¦GO:R¦ida\nBRCA1¦GO:N¦iea\nCDK1¦GO:C¦IEA\n"))
    assert data.annotations.evidence_codes == {"IEA": 2, "IDA": 1}


@pytest.mark.parametrize(
    ("text", "meaning"),
    [("BRCA1¦GO:R\n", "IEA removes nothing"), ("BRCA1¦GO:R¦IEA\n", "Every annotation is IEA")],
)
def test_the_report_says_what_the_iea_filter_will_do(text, meaning):
    assert meaning in warnings(read(spelled(text)), "annotations")


def test_a_gaf_of_several_taxa_warns_and_can_be_narrowed():
    both = GAF + gaf("P02340 Trp53 apoptosis", taxon=10090)
    assert "2 taxa" in warnings(read(both), "annotations")
    assert pairs(read(both, taxon="taxon:9606")) == EXPECTED


def test_a_table_of_several_organisms_asks_for_one():
    with pytest.raises(Question, match="holds 2 organisms"):
        read(spelled("gene¦go¦taxon\nBRCA1¦GO:R¦9606\nBrca1¦GO:R¦10090\n"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gene¦s1¦s2\nTP53¦1¦2\n", "has no term IDs like GO:"),
        ("gene¦GO:R¦GO:N\nTP53¦1¦0\n", "a column for each term"),
        ("GO:R\nGO:N\n", "no column of genes"),
        ("BRCA1¦GO:7777777\n", "no usable annotations.*an ontology that has GO:7777777"),
        ("!gaf-version: 2.2\n", "comments but no rows"),
        ("!gpi-version: 2.0\n", "looks like a GPI file"),
        ("format-version: 1.2\n", "looks like an OBO ontology"),
    ],
)
def test_unusable_annotations_are_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(spelled(text))


@pytest.mark.parametrize(
    "gpi",
    [
        "!gpi-version: 2.0\nMGI:MGI:98834¦Trp53¦p53¦bbl¦SO:0001217¦NCBITaxon:10090¦¦¦¦¦\n"
        "MGI:MGI:104537¦Trp53-2¦¦¦PR:000000001¦NCBITaxon:10090¦¦MGI:MGI:98834¦¦¦\n",
        "!gpi-version: 1.2\nMGI¦MGI:98834¦Trp53¦p53¦bbl¦gene¦taxon:10090¦¦¦\n"
        "MGI¦MGI:104537¦Trp53-2¦¦¦protein¦taxon:10090¦MGI:MGI:98834¦¦\n",
        "!gpi-version: 1.1\n!namespace: MGI\nMGI:98834¦Trp53¦p53¦bbl¦gene¦taxon:10090¦¦¦\n"
        "MGI:104537¦Trp53-2¦¦¦protein¦taxon:10090¦MGI:MGI:98834¦¦\n",
    ],
    ids=["2.0", "1.2", "1.1"],
)
def test_a_gpi_file_names_genes_and_gives_isoforms_to_their_parents(gpi):
    data = read(CASES / "14-gpad" / "v2.gpad", gpi=spelled(gpi))
    assert pairs(data) == {("Trp53", term) for term in (REPAIR, NUCLEUS, "GO:0006915")}
    assert data.annotations.genes[["synonyms", "taxon"]].to_numpy().tolist() == [["bbl", "10090"]]


def test_the_wrong_gpi_file_is_pointed_out():
    data = read(gpi=spelled("MGI¦MGI:1¦Trp53¦¦¦gene¦taxon:10090\n"))
    assert "lacks 6 of the 6 genes" in warnings(data, "annotations")


@pytest.mark.parametrize(
    ("header", "release"),
    [
        ("!date-generated: 2021-05-01T10:00", "2021-05-01"),
        ("!Generated: 2019-01-14 09:36", "2019-01-14"),
        ("!GOC Validation Date: 01/09/2010 $", "2010-01-09"),
        ("!date: $Date: 2003/03/07 09:15:41 $", "2003-03-07"),
        ("!Date: 20190220", "2019-02-20"),
        ("!No date here: the newest row stands for it", "2024-03-02"),
    ],
)
def test_the_release_date(header, release):
    data = read(f"{header}\n{GAF.replace('20240101', '20240302', 1)}")
    assert release in report(data, "annotations").summary


@pytest.mark.parametrize(("date", "warns"), [("2022-12-15", False), ("2022-12-16", True)])
def test_an_ontology_over_a_year_older_earns_a_warning(date, warns):
    assert ("over a year" in warnings(read(f"!date: {date}\n{GAF}"), "annotations")) == warns


@pytest.mark.parametrize("term", ["GO:7777777", "GO:0006918"], ids=["unknown", "obsolete"])
@pytest.mark.parametrize(("n_good", "warns"), [(99, False), (98, True)])
def test_losing_the_terms_of_over_one_row_in_a_hundred_earns_a_warning(term, n_good, warns):
    data = read(gaf(f"X x {term}", *(f"P{at} g{at} repair" for at in range(n_good))))
    assert (term in warnings(data, "annotations")) == warns


def test_a_later_release_is_expected_to_be_newer_than_the_ontology():
    now, later = f"!date: 2022-01-01\n{GAF}", f"!date: 2025-01-01\n{GAF}{gaf('X x GO:7777777')}"
    data = read(now, later=later)
    assert (warnings(data, "later"), noted(data, "later", "not in the ontology")) == ("", [7])
    assert "not later" in warnings(read(later, later=now), "later")


def test_the_examples_give_their_dates_and_no_warning(yeast, human):
    releases = [report.release for data in (yeast, human) for report in data.reports]
    assert releases == ["2019-01-27", "2017-01-18", "", "2019-01-27", "2019-01-14", "2022-09-12"]
    assert not any(report.warnings for data in (yeast, human) for report in data.reports)
