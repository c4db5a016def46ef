<root BTCPP_format="4">
  <BehaviorTree ID="herald">
    <Layer><Branch point="urgent"><Say line="hark"/></Branch></Layer>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Say"><input_port name="line" type="std::string"/></Action>
  </TreeNodesModel>
</root>
