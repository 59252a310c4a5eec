import pytest
from documents_of import read

PAGES = {
    "page number": '<p>We left <span epub:type="pagebreak">12</span>the town.</p>',
    "lettered note": '<p>We left<a role="doc-noteref">iv</a> the town.</p>',
    "ruby": "<p>We left the <ruby>town<rp>(</rp><rt>taun</rt><rp>)</rp></ruby>.</p>",
    "style comment": '<style>/* a */ .x{display:none}</style><p>We <i class="x">all </i>left the town.',
    "rules for screens": "<style>@media screen {i {display:none}}</style><p>We <i>all </i>left the town.",
    "rules for dark screens": (
        "<style>@media (prefers-color-scheme: dark) { a {color: cyan} p {color: #fff} } .x {display: none}"
        '</style><p>We <i class="x">all </i>left the town.'
    ),
}


@pytest.mark.parametrize("case", PAGES)
def test_the_text_is_what_the_page_shows(case):
    assert read(PAGES[case], "html").text == "We left the town."
