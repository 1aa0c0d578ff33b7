<waypoints>
	<!-- An example for Muster. CC0-1.0 -->
	<path name="haul">
		<agent name="truck1" curwaypoint="load" startspawn="false" inscene="true">
			<startpos x="-54.0" y="0.0" z="0.0" />
			<tolerance x="0.5" y="0.0" z="0.5" />
			<agentstate active="true" />
		</agent>
		<agent name="truck2" curwaypoint="crusher" startspawn="false" inscene="true">
			<startpos x="54.0" y="0.0" z="0.0" />
			<tolerance x="0.5" y="0.0" z="0.5" />
			<agentstate active="true" />
		</agent>
		<agent name="truck3" curwaypoint="queue" startspawn="false" inscene="true">
			<startpos x="-42.0" y="0.0" z="14.0" />
			<tolerance x="0.5" y="0.0" z="0.5" />
			<agentstate active="true" />
		</agent>
		<node name="load">
			<position x="-54.0" y="0.0" z="0.0" />
			<waypoint speed="3.0">
				<waitstate agent="loader" state="full" level="1.0" />
				<waitstate agent="loader" state="at_scale" level="0.0" />
			</waypoint>
		</node>
		<node name="scale">
			<position x="-42.0" y="0.0" z="-14.0" />
			<waypoint speed="4.0">
				<waitstate agent="loader" state="at_pit_stop" level="0.0" />
			</waypoint>
		</node>
		<node name="pit_stop">
			<position x="-28.0" y="0.0" z="-9.0" />
			<waypoint speed="4.0">
				<waitstate agent="loader" state="lane" level="0.0" />
				<waitstate agent="loader" state="at_yard" level="0.0" />
			</waypoint>
		</node>
		<node name="out_west">
			<position x="-15.0" y="0.0" z="0.0" />
			<waypoint speed="4.0" />
		</node>
		<node name="out_east">
			<position x="15.0" y="0.0" z="0.0" />
			<waypoint speed="4.0" />
		</node>
		<node name="yard">
			<position x="28.0" y="0.0" z="-9.0" />
			<waypoint speed="4.0">
				<waitstate agent="loader" state="at_approach" level="0.0" />
			</waypoint>
		</node>
		<node name="approach">
			<position x="42.0" y="0.0" z="-14.0" />
			<waypoint speed="4.0">
				<waitstate agent="loader" state="at_crusher" level="0.0" />
			</waypoint>
		</node>
		<node name="crusher">
			<position x="54.0" y="0.0" z="0.0" />
			<waypoint speed="3.0">
				<wait duration="20.0" />
				<waitstate agent="loader" state="at_wash" level="0.0" />
			</waypoint>
		</node>
		<node name="wash">
			<position x="42.0" y="0.0" z="14.0" />
			<waypoint speed="5.0">
				<waitstate agent="loader" state="at_yard_stop" level="0.0" />
			</waypoint>
		</node>
		<node name="yard_stop">
			<position x="28.0" y="0.0" z="9.0" />
			<waypoint speed="5.0">
				<waitstate agent="loader" state="lane" level="0.0" />
				<waitstate agent="loader" state="at_pit_road" level="0.0" />
			</waypoint>
		</node>
		<node name="back_east">
			<position x="15.0" y="0.0" z="0.0" />
			<waypoint speed="5.0" />
		</node>
		<node name="back_west">
			<position x="-15.0" y="0.0" z="0.0" />
			<waypoint speed="5.0" />
		</node>
		<node name="pit_road">
			<position x="-28.0" y="0.0" z="9.0" />
			<waypoint speed="5.0">
				<waitstate agent="loader" state="at_queue" level="0.0" />
			</waypoint>
		</node>
		<node name="queue">
			<position x="-42.0" y="0.0" z="14.0" />
			<waypoint speed="4.0">
				<waitstate agent="loader" state="at_load" level="0.0" />
			</waypoint>
		</node>
	</path>
	<path name="digging">
		<agent name="loader" curwaypoint="face" startspawn="false" inscene="true">
			<startpos x="-68.0" y="0.0" z="-8.0" />
			<tolerance x="0.5" y="0.0" z="0.5" />
			<agentstate active="true" />
		</agent>
		<node name="face">
			<position x="-68.0" y="0.0" z="-8.0" />
			<waypoint speed="2.0">
				<wait duration="12.0" />
			</waypoint>
		</node>
		<node name="tip">
			<position x="-60.0" y="0.0" z="0.0" />
			<waypoint speed="2.0">
				<wait duration="4.0" />
			</waypoint>
		</node>
		<node name="reverse">
			<position x="-67.0" y="0.0" z="2.0" />
			<waypoint speed="2.0" />
		</node>
	</path>
</waypoints>
