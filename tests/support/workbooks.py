"""The least that makes an .xlsx or an .ods file, from rows of values. An .xlsx cell can also be given as raw XML."""

import io
import zipfile
from xml.sax.saxutils import escape

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def _xlsx_cell(value, address):
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, str):
        return f'<c r="{address}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return "" if value is None else f'<c r="{address}"><v>{value}</v></c>'


def _worksheet(rows, after):
    cells = ("".join(_xlsx_cell(v, f"{chr(65 + n)}{r}") for n, v in enumerate(row)) for r, row in enumerate(rows, 1))
    data = "".join(f'<row r="{r}">{row}</row>' for r, row in enumerate(cells, 1))
    return f"<worksheet><sheetData>{data}</sheetData>{after}</worksheet>"


def xlsx(after="", **pages):
    """A page called Hidden is."""
    numbered = list(enumerate(pages, 1))
    states = {name: "hidden" if name == "Hidden" else "visible" for name in pages}
    sheets = "".join(f'<sheet name="{name}" sheetId="{n}" state="{states[name]}" r:id="r{n}"/>' for n, name in numbered)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{OFFICE}/worksheet" Target="worksheets/sheet{n}.xml"/>' for n, _ in numbered
    )
    book = f'<Relationship Id="r" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{book}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{sheets}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            **{f"xl/worksheets/sheet{n}.xml": _worksheet(pages[name], after) for n, name in numbered},
        }
    )


def _ods_cell(value):
    if isinstance(value, str):
        return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
    return f'<table:table-cell office:value-type="float" office:value="{value}"/>'


def ods(rows, repeats=1):
    """Ends as LibreOffice's do, with a million empty rows."""
    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    data = "".join(f"{start}{''.join(map(_ods_cell, row))}</table:table-row>" for row in rows)
    data += (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    )
    table = f'<office:spreadsheet><table:table table:name="Sheet1">{data}</table:table></office:spreadsheet>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content><office:body>{table}</office:body></office:document-content>",
        }
    )
