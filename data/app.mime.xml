<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- By content, and by no pattern that other XML has. -->
  <mime-type type="application/x-digital-spaces-waypoints+xml">
    <comment>Digital Spaces waypoint file</comment>
    <comment xml:lang="de">Wegpunktdatei von Digital Spaces</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.waypoints"/>
    
    <magic priority="80">
      <match type="string" value="&lt;waypoints&gt;" offset="0:512"/>
    </magic>
    <root-XML namespaceURI="" localName="waypoints"/>
  </mime-type>
</mime-info>
