import { readFileSync } from 'node:fs'
import { getDocument, OPS } from 'pdfjs-dist/legacy/build/pdf.mjs'

/** A PDF's text, with single spaces, its bookmarks, its size in points, and how many paths and bitmaps it draws. */
export async function readPdf(path: string) {
  const document = await getDocument({ data: new Uint8Array(readFileSync(path)), verbosity: 0 }).promise
  const names = Object.fromEntries(Object.entries(OPS).map(([name, code]) => [code, name]))
  const operations: string[] = []
  const pages: string[] = []
  for (let number = 1; number <= document.numPages; number++) {
    const page = await document.getPage(number)
    const { items } = await page.getTextContent()
    pages.push(
      items
        .map(({ str, hasEOL }) => str + (hasEOL ? ' ' : ''))
        .join('')
        .replace(/\s+/g, ' '),
    )
    operations.push(...(await page.getOperatorList()).fnArray.map((code) => names[code]))
  }
  const titlesIn = (marks) => marks.flatMap(({ title, items }) => [title, ...titlesIn(items)])
  const bookmarks = titlesIn((await document.getOutline()) ?? [])
  const size = (await document.getPage(1)).view.slice(2).map(Math.round)
  await document.loadingTask.destroy()
  return {
    text: pages.join(' '),
    pages,
    bookmarks,
    size,
    paths: operations.filter((name) => name === 'constructPath').length,
    bitmaps: operations.filter((name) => /^paint.*Image/.test(name)).length,
  }
}
