<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <TakeTurns _skipIf="asleep">
      <Copy from="{any}" to="{copy}" path="{path}" ratio="{ratio}" mood="{mood}" foe="{foe}" at="{at}" big="{big}"/>
      <LoopInt queue="{stops}" value="{stop}"><Wait for="{count}" _onHalted="@halts += 1"/></LoopInt>
    </TakeTurns>
  </BehaviorTree>
  <TreeNodesModel>
    <SubTree ID="Main"><input_port name="asleep" type="bool" default="false"/><input_port name="mood" type="std::string" default="calm"/></SubTree>
    <Control ID="TakeTurns"/>
    <Action ID="Wait"><input_port name="for" type="int"/></Action>
    <Action ID="Copy">
      <input_port name="from" type="Thing"/>
      <inout_port name="path" type="bytes[3]"/>
      <input_port name="ratio" type="float"/>
      <input_port name="mood" type="std::string"/>
      <input_port name="foe" type="handle"/>
      <input_port name="at" type="vector3"/>
      <input_port name="big" type="long"/>
      <output_port name="to" type="Thing"/>
    </Action>
  </TreeNodesModel>
</root>
