import * as vscode from 'vscode';

/** The panel's empty page. It holds no data: that follows the handshake, as messages. */
export function setUpPage(webview: vscode.Webview, extension: vscode.Uri): void {
  const asset = (...path: string[]): string => webview.asWebviewUri(vscode.Uri.joinPath(extension, ...path)).toString();
  const nonce = crypto.randomUUID();
  webview.options = {
    enableScripts: true,
    enableForms: false,
    localResourceRoots: ['dist', 'media'].map((folder) => vscode.Uri.joinPath(extension, folder)),
  };
  webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Fit Regression</title>
<link rel="stylesheet" href="${asset('media', 'panel.css')}">
</head>
<body><script nonce="${nonce}" src="${asset('dist', 'webview.js')}"></script></body>
</html>`;
}
