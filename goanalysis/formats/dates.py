"""Release dates, as the headers of ontologies and annotation files spell them."""

import re

SPELLINGS = (
    r"(?P<year>(?:19|20)\d\d)(?P<mark>[-/]?)(?P<month>[01]\d)(?P=mark)(?P<day>[0-3]\d)",
    r"(?P<month>[01]?\d)/(?P<day>[0-3]?\d)/(?P<year>(?:19|20)\d\d)",  # GO's old headers
    r"(?P<day>[0-3]\d):(?P<month>[01]\d):(?P<year>(?:19|20)\d\d)",  # OBO's date tag
)


def find_date(text: str) -> str:
    """The date in the text as YYYY-MM-DD, or nothing."""
    for spelling in SPELLINGS:
        if found := re.search(rf"(?<!\d){spelling}(?!\d)", text):
            return f"{found['year']}-{found['month']:0>2}-{found['day']:0>2}"
    return ""


def release_date(comments: str) -> str:
    """The first date that the comments of a GAF, GPAD or GPI file give for the file itself."""
    dated = re.findall(r"(?im)^!+[\w -]{0,30}(?:date|generated)[\w -]{0,30}:(.*)", comments)
    return next(filter(None, map(find_date, dated)), "")


def over_a_year_apart(earlier: str, later: str) -> bool:
    """False unless both begin with a year and a month."""
    dated = all(re.match(r"\d{4}-\d\d", date) for date in (earlier, later))
    return dated and later[: len(earlier)] > f"{int(earlier[:4]) + 1}{earlier[4:]}"
