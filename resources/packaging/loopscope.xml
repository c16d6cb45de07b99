<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-chrome-trace">
    <comment>Chrome JSON trace</comment>
    <glob pattern="*.trace.json"/>
    <glob pattern="*.trace.json.gz"/>
    <glob pattern="*.trace.json.zst"/>
  </mime-type>
  <mime-type type="application/x-perfetto-trace">
    <comment>Perfetto trace</comment>
    <glob pattern="*.pftrace"/>
    <glob pattern="*.perfetto-trace"/>
  </mime-type>
  <mime-type type="application/x-onnx">
    <comment>ONNX model</comment>
    <glob pattern="*.onnx"/>
  </mime-type>
  <mime-type type="text/x-tvmscript">
    <comment>TVMScript program</comment>
    <sub-class-of type="text/x-python"/>
    <glob pattern="*.tvms"/>
  </mime-type>
</mime-info>
