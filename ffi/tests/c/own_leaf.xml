<root BTCPP_format="4">
  <BehaviorTree ID="Citizen">
    <Sequence>
      <BellRings strokes="3"/>
      <Do doing="pray"/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Condition ID="BellRings"><input_port name="strokes" type="int"/></Condition>
  </TreeNodesModel>
</root>
