import { BrowserWindow } from 'electron'
import { InputError } from '@shared/failure'
import type { Report } from '@shared/report'
import { writeWhole } from '../files/replace-file'
import { confinedPage, pageUrl } from './pages'

/** The report's page has no bridge: it is handed its runs, and answers when it has drawn them. */
async function print(report: Report): Promise<Buffer> {
  const window = new BrowserWindow({ show: false, webPreferences: { ...confinedPage, backgroundThrottling: false } })
  try {
    await window.loadURL(pageUrl('report'))
    await window.webContents.executeJavaScript(`drawReport(${JSON.stringify(report)})`)
    return await window.webContents.printToPDF({
      preferCSSPageSize: true,
      printBackground: true,
      generateTaggedPDF: true,
      generateDocumentOutline: true,
    })
  } finally {
    window.destroy()
  }
}

export async function writeReport(report: Report, path: string): Promise<void> {
  if (report.parts.length === 0)
    throw new InputError('The report is empty. Tick a run in the Report view, or store one.')
  writeWhole(path, await print(report))
}
