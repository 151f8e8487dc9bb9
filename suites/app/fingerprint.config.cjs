// A release build embeds the JavaScript, so a build may be reused only while that is unchanged too.
/* global module */
const reasons = ['embeddedJavaScript'];

/** @type {import('expo/fingerprint').Config} */
module.exports = {
  extraSources: [
    { type: 'file', filePath: 'index.ts', reasons },
    { type: 'dir', filePath: 'src', reasons },
  ],
};
