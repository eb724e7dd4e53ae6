import './styles/index.css'
import './styles/page.css'
import { createApp, nextTick } from 'vue'
import type { Report } from '@shared/report'
import ReportDocument from './views/report/ReportDocument.vue'

/** The main process calls this, and prints once it resolves. */
async function drawReport(report: Report): Promise<void> {
  document.title = report.title
  // Charts measure their text, so the fonts come first.
  const characters = [...new Set(`${JSON.stringify(report)}−Δ`)].join('')
  const fonts = ['400 1em Inter', '600 1em Inter', '1em "Inconsolata Variable"']
  await Promise.all(fonts.map((font) => document.fonts.load(font, characters)))
  const app = createApp(ReportDocument, { report })
  // A figure that cannot be drawn fails the export, rather than leaving a gap.
  app.config.throwUnhandledErrorInProduction = true
  app.mount(document.body)
  await nextTick()
  // Laying the page out asks for any other font that its text needs.
  document.body.getBoundingClientRect()
  await document.fonts.ready
}

Object.assign(window, { drawReport })
