import type { Locator, Page } from '@playwright/test'
import encodeQR from 'qr'
import decodeQR from 'qr/decode.js'

// A device's eye and screen: reading the codes that a page shows, and showing codes to the page's camera.

const SCALE = 4

/** Gives the page a camera that sees these codes in turn. */
export function showToCamera(page: Page, texts: string[]) {
  const codes = texts.map((text) => encodeQR(text, 'raw', { border: 4, scale: SCALE }))
  return page.evaluate((codes) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 400, height: 300 })
    const pen = canvas.getContext('2d')!
    let frame = 0
    const timer = setInterval(() => {
      pen.fillStyle = '#999'
      pen.fillRect(0, 0, 400, 300)
      for (const [y, row] of codes[frame++ % codes.length].entries()) {
        for (const [x, dark] of row.entries()) {
          pen.fillStyle = dark ? '#000' : '#fff'
          pen.fillRect(80 + x, 20 + y, 1, 1)
        }
      }
    }, 200)
    const stream = canvas.captureStream()
    const [track] = stream.getTracks()
    Object.assign(window, { cameraIsOff: () => track.readyState === 'ended' && (clearInterval(timer), true) })
    navigator.mediaDevices.getUserMedia = async () => stream
  }, codes)
}

/** Decodes the first pictures of the page's changing code, as they are drawn. */
export async function filmRequest(page: Page, count: number): Promise<string[]> {
  const code = page.getByRole('img', { name: 'The request, as a QR code' })
  const frames = await code.evaluate(async (svg: SVGSVGElement, count) => {
    const frames: { side: number; path: string }[] = []
    while (frames.length < count) {
      frames.push({ side: svg.viewBox.baseVal.width, path: svg.querySelector('path')!.getAttribute('d')! })
      await new Promise((drawn) => new MutationObserver(drawn).observe(svg, { subtree: true, attributes: true }))
    }
    return frames
  }, count)
  return frames.map(decode)
}

/** Reads a code that stands still. */
export async function scan(code: Locator): Promise<string> {
  return decode(
    await code.evaluate((svg: SVGSVGElement) => ({
      side: svg.viewBox.baseVal.width,
      path: svg.querySelector('path')!.getAttribute('d')!,
    })),
  )
}

function decode({ side, path }: { side: number; path: string }): string {
  const dark = new Set(path.match(/\d+ \d+/g))
  const width = side * SCALE
  const isDark = (pixel: number) =>
    dark.has(`${Math.floor((pixel % width) / SCALE)} ${Math.floor(pixel / width / SCALE)}`)
  const data = Uint8Array.from({ length: width * width * 3 }, (_, i) => (isDark(Math.floor(i / 3)) ? 0 : 255))
  return decodeQR({ width, height: width, data }, { timeLimit: Infinity })
}
