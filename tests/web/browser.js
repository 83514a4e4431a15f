// Chromium at two sizes. CHROMIUM names it if it is not on the PATH, and SCREENSHOTS a folder for pictures.

const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const {chromium} = require('playwright-core')

const SCREENS = {
  desktop: {viewport: {width: 1280, height: 800}},
  phone: {viewport: {width: 360, height: 740}, isMobile: true, hasTouch: true},
}

function launch() {
  const onPath = process.env.PATH.split(path.delimiter).flatMap(place => ['chromium', 'google-chrome'].map(name => path.join(place, name)))
  return chromium.launch({executablePath: process.env.CHROMIUM ?? onPath.find(fs.existsSync), args: ['--disable-gpu']})
}

async function assertFits(page) {
  assert.ok(await page.evaluate('document.documentElement.scrollWidth') <= page.viewportSize().width, 'it scrolls sideways')
}

async function photograph(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({path: path.join(process.env.SCREENSHOTS, `${name}.png`)})
}

module.exports = {SCREENS, assertFits, launch, photograph}
