<waypoints>
	<!-- An example for Muster. CC0-1.0 -->
	<path name="wall">
		<agent name="sentry" curwaypoint="gatehouse" startspawn="false" inscene="true">
			<startpos x="-17.0" y="0.0" z="9.0" />
			<tolerance x="0.5" y="0.0" z="0.5" />
			<agentstate active="true" />
		</agent>
		<agent name="captain" curwaypoint="north_tower" startspawn="false" inscene="true">
			<startpos x="-14.0" y="2.4" z="-6.0" />
			<tolerance x="0.5" y="0.0" z="0.5" />
			<agentstate active="true" />
		</agent>
		<node name="gatehouse">
			<position x="-14.0" y="0.0" z="6.0" />
			<entity meshFile="torch.mesh" />
			<light name="torchlight" type="point">
				<colourDiffuse r="1.0" g="0.7" b="0.3" />
				<position x="0.0" y="2.0" z="0.0" />
			</light>
			<waypoint speed="2.0" />
		</node>
		<node name="north_tower">
			<position x="-12.0" y="3.0" z="-9.0" />
			<waypoint speed="3.0">
				<wait duration="2.0" />
			</waypoint>
		</node>
		<node name="battlement">
			<position x="2.0" y="3.0" z="-12.0" />
			<waypoint speed="4.0" />
		</node>
		<node name="east_tower">
			<position x="15.0" y="4.0" z="-7.0" />
			<node name="flagpole">
				<position x="2.2" y="0.0" z="-1.5" />
				<rotation qw="0.965926" qx="0" qy="0.258819" qz="0" />
				<entity name="colors" meshFile="banner.mesh" />
			</node>
			<waypoint speed="2.0">
				<wait duration="1.5" />
			</waypoint>
		</node>
		<node name="stairs">
			<position x="14.0" y="0.0" z="7.0" />
			<waypoint speed="3.0" />
		</node>
		<node name="barracks">
			<position x="3.0" y="0.0" z="11.0" />
			<waypoint speed="1.5" />
		</node>
	</path>
	<path name="delivery">
		<agent name="courier" curwaypoint="road" startspawn="false" inscene="true">
			<startpos x="-22.0" y="0.0" z="16.0" />
			<tolerance x="0.5" y="0.0" z="0.5" />
			<agentstate active="true" />
		</agent>
		<node name="road">
			<position x="-18.0" y="0.0" z="14.0" />
			<waypoint speed="4.0" />
		</node>
		<node name="gate">
			<position x="-7.0" y="0.0" z="7.0" />
			<waypoint speed="1.5">
				<waitstate agent="sentry" state="alarm" level="0.0" />
			</waypoint>
		</node>
		<node name="well">
			<position x="-2.0" y="0.0" z="0.0" />
			<waypoint speed="3.0">
				<wait duration="3.0" />
			</waypoint>
		</node>
		<node name="storehouse">
			<position x="8.0" y="0.0" z="-3.0" />
			<waypoint speed="1.0" />
		</node>
	</path>
</waypoints>
