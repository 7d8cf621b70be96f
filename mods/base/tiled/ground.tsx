<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="48" tileheight="48" tilecount="8" columns="4">
 <image source="ground.png" width="192" height="96"/>
 <tile id="0">
  <properties>
   <property name="surface" value="grass"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="surface" value="grass"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="surface" value="grass"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="surface" value="asphalt"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="surface" value="sand"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="surface" value="concrete"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7">
  <objectgroup>
   <object id="1" x="4" y="4" width="40" height="40">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
</tileset>
