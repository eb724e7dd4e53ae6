import { readFileSync } from 'node:fs'
import { getDocument, OPS } from 'pdfjs-dist/legacy/build/pdf.mjs'

/** A PDF's text, with single spaces, and how many paths and bitmaps it draws. */
export async function readPdf(path: string) {
  const document = await getDocument({ data: new Uint8Array(readFileSync(path)), verbosity: 0 }).promise
  const names = Object.fromEntries(Object.entries(OPS).map(([name, code]) => [code, name]))
  const operations: string[] = []
  let text = ''
  for (let number = 1; number <= document.numPages; number++) {
    const page = await document.getPage(number)
    for (const { str, hasEOL } of (await page.getTextContent()).items) text += str + (hasEOL ? ' ' : '')
    operations.push(...(await page.getOperatorList()).fnArray.map((code) => names[code]))
  }
  await document.destroy()
  return {
    text: text.replace(/\s+/g, ' '),
    paths: operations.filter((name) => name === 'constructPath').length,
    bitmaps: operations.filter((name) => /^paint.*Image/.test(name)).length,
  }
}
