appId: org.lensbench.app
artifactName: ${name}-${version}-${os}-${arch}.${ext}
icon: resources/icon.svg
directories:
  output: dist
  buildResources: resources
publish: null

# Both native modules ship N-API binaries. Only this platform's go along.
npmRebuild: false
files:
  - out
  - '!node_modules/better-sqlite3/{deps,src}'
  - '!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}.node)'
  - '!node_modules/onnxruntime-node/bin/*/!(${platform})'
  - '!node_modules/onnxruntime-node/bin/*/*/!(${arch})'
asarUnpack:
  - node_modules/better-sqlite3/prebuilds/**
  - node_modules/onnxruntime-node/bin/**

electronFuses:
  # The engine is this executable, started as Node.
  runAsNode: true
  # Playwright needs it to test the packaged app. It opens nothing that runAsNode does not.
  enableNodeCliInspectArguments: true
  enableNodeOptionsEnvironmentVariable: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  resetAdHocDarwinSignature: true

linux:
  target: [AppImage, tar.gz]
  category: Science
mac:
  # ONNX Runtime ships no binary for Intel Macs.
  target: { target: dmg, arch: arm64 }
  category: public.app-category.developer-tools
win:
  target: nsis
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
