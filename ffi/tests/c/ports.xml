<root BTCPP_format="4">
  <BehaviorTree ID="Guard"><Go to="gate" speed="2" gain="1.5" far="4000000000" run="true"/></BehaviorTree>
  <TreeNodesModel>
    <Action ID="Go">
      <input_port name="to" type="std::string"/>
      <input_port name="speed"/>
      <input_port name="gain" type="double"/>
      <input_port name="far" type="unsigned"/>
      <input_port name="run" type="bool"/>
    </Action>
  </TreeNodesModel>
</root>
