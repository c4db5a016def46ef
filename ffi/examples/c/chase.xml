<root BTCPP_format="4" main_tree_to_execute="Guard">
  <BehaviorTree ID="Guard">
    <ReactiveFallback name="guard">
      <ReactiveSequence name="hunt">
        <FindEnemy within="{sight}" target="{enemy}" at="{last_seen}"/>
        <Sequence>
          <Script name="raise the alarm" code="@alarm := true"/>
          <Timeout msec="6000">
            <Chase target="{enemy}" speed="2"/>
          </Timeout>
          <Script code="caught += 1; @alarm := false"/>
        </Sequence>
      </ReactiveSequence>
      <Sequence name="patrol">
        <WalkTo post="10;0;0"/>
        <Sleep msec="1500"/>
        <WalkTo post="0;0;0"/>
        <Sleep msec="1500"/>
      </Sequence>
    </ReactiveFallback>
  </BehaviorTree>
  <TreeNodesModel>
    <SubTree ID="Guard"><input_port name="caught" type="int" default="0"/></SubTree>
    <Condition ID="FindEnemy">
      <input_port name="within" type="float"/>
      <output_port name="target" type="handle"/>
      <output_port name="at" type="vector3"/>
    </Condition>
    <Action ID="Chase">
      <input_port name="target" type="handle"/>
      <input_port name="speed" type="float"/>
    </Action>
    <Action ID="WalkTo"><input_port name="post" type="vector3"/></Action>
  </TreeNodesModel>
</root>
