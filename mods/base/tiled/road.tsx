<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="road" tilewidth="192" tileheight="192" tilecount="4" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="48" height="144" source="straight.png"/>
  <objectgroup>
   <object id="1" x="0" y="0" width="48" height="144">
    <properties>
     <property name="surface" value="asphalt"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <image width="48" height="144" source="start.png"/>
  <objectgroup>
   <object id="1" x="0" y="0" width="48" height="144">
    <properties>
     <property name="surface" value="asphalt"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <image width="192" height="192" source="bend.png"/>
  <objectgroup>
   <object id="1" x="0" y="0">
    <properties>
     <property name="surface" value="asphalt"/>
    </properties>
    <polygon points="192,0 188.3,37.5 177.4,73.5 159.6,106.7 135.8,135.8 106.7,159.6 73.5,177.4 37.5,188.3 0,192 0,48 9.4,47.1 18.4,44.3 26.7,39.9 33.9,33.9 39.9,26.7 44.3,18.4 47.1,9.4 48,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="prop">
  <image width="44" height="52" source="tree.png"/>
 </tile>
</tileset>
