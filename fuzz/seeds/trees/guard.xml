<root BTCPP_format="4" main_tree_to_execute="Guard">
  <BehaviorTree ID="Guard">
    <ReactiveFallback>
      <ReactiveSequence>
        <EnemyWithin metres="10"/>
        <Play animation="attack"/>
      </ReactiveSequence>
      <Play animation="patrol"/>
    </ReactiveFallback>
  </BehaviorTree>
  <TreeNodesModel>
    <Condition ID="EnemyWithin"><input_port name="metres" type="float"/></Condition>
    <Action ID="Play"><input_port name="animation" type="string"/></Action>
  </TreeNodesModel>
</root>
