<?xml version="1.0" encoding="UTF-8"?>
<!-- Tacit's citizens. List an edited copy, or a file with only the trees that you add or replace,
     under `trees` in a town's file. `minutes` and times of day are on the game's clock; `seconds`
     and `msec` are real. -->
<root BTCPP_format="4" main_tree_to_execute="Citizen">

  <BehaviorTree ID="Citizen">
    <ReactiveFallback>
      <ReactiveSequence name="survive">
        <Threatened/>
        <ForceSuccess>
          <Gesture about="threat"/>
        </ForceSuccess>
        <ReactiveFallback>
          <Point point="danger"/>
          <ReactiveSequence name="fight">
            <FairChance/>
            <CarryOn/>
          </ReactiveSequence>
          <SubTree ID="Flee"/>
        </ReactiveFallback>
      </ReactiveSequence>

      <ReactiveSequence name="heed a warning">
        <Saw gesture="danger"/>
        <RaiseAlarm minutes="30"/>
        <AlwaysFailure/>
      </ReactiveSequence>
      <ReactiveSequence name="stay hidden">
        <Alarmed/>
        <Fallback>
          <SubTree ID="Hide"/>
          <Do doing="hide"/>
        </Fallback>
      </ReactiveSequence>

      <Point point="urgent"/>

      <ReactiveSequence name="sleep">
        <Time from="22:00" to="07:00" vary="45"/>
        <SubTree ID="Bedtime"/>
      </ReactiveSequence>
      <ReactiveSequence name="make up for a short night">
        <Tired minutes="370"/>
        <Time from="00:00" to="18:00"/>
        <SubTree ID="Bedtime"/>
      </ReactiveSequence>

      <ReactiveSequence name="mourn">
        <Bereaved days="3"/>
        <SubTree ID="Mourn"/>
      </ReactiveSequence>

      <!-- These two go on beside whatever else a citizen does, so they end in failure. -->
      <Chat percent="2" minutes="10" again_after_hours="18"/>
      <ReactiveSequence name="gesture">
        <Noticed/>
        <Fallback>
          <Answer/>
          <Gesture/>
        </Fallback>
        <AlwaysFailure/>
      </ReactiveSequence>

      <Point point="day"/>

      <ReactiveSequence name="work">
        <Has what="dry-work"/>
        <Time from="08:30" to="16:00" vary="30"/>
        <OnDays per_week="6" task="work"/>
        <Fallback>
          <Visit place="work" marker="work"/>
          <Visit place="work"/>
          <Visit place="work" doing="work" crowd="true"/>
        </Fallback>
      </ReactiveSequence>
      <ReactiveSequence name="work on in the rain">
        <Is trait="important-job"/>
        <Wet/>
        <Time from="08:30" to="16:00" vary="30"/>
        <OnDays per_week="6" task="work"/>
        <Visit place="work" marker="work" doing="work" crowd="true" in_rain="true"/>
      </ReactiveSequence>

      <Sequence name="run errands">
        <Dry/>
        <Chance name="people leave one by one" percent="20"/>
        <Due task="errand" times="1" up_to="3"/>
        <ReactiveSequence>
          <Time from="09:00" to="21:00"/>
          <Visit place="errand" minutes="30" vary="15"/>
        </ReactiveSequence>
        <Tally task="errand"/>
      </Sequence>

      <Point point="spare-time"/>

      <ReactiveSequence name="shelter">
        <Wet/>
        <Fallback>
          <Visit place="home" doing="shelter" crowd="true"/>
          <Visit place="tavern" pick="nearest" doing="shelter" crowd="true"/>
          <Visit place="hideout" pick="nearest" doing="shelter" crowd="true"/>
        </Fallback>
      </ReactiveSequence>

      <SubTree ID="Leisure"/>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="Flee">
    <ReactiveSequence>
      <RaiseAlarm minutes="30"/>
      <Fallback>
        <SubTree ID="Hide"/>
        <BreakAway/>
      </Fallback>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="Hide">
    <Fallback>
      <Visit place="hideout" pick="same" going="run" doing="hide" flee="true" crowd="true" in_rain="true"/>
      <Visit place="home" going="run" doing="hide" flee="true" crowd="true" in_rain="true"/>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="Bedtime">
    <Fallback>
      <Visit place="bed" doing="sleep" in_rain="true"/>
      <Visit place="tavern" pick="nearest" marker="sleep"/>
      <Visit place="home" doing="sleep" crowd="true"/>
      <Visit place="tavern" pick="nearest" marker="sleep" doing="sleep" crowd="true"/>
      <Visit place="hideout" pick="nearest" doing="sleep" crowd="true"/>
      <Do doing="sleep"/>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="Mourn">
    <ReactiveFallback>
      <ReactiveSequence>
        <Time from="09:00" to="18:00" vary="30"/>
        <Due task="mourning"/>
        <Sequence>
          <Visit place="grave" pick="nearest" doing="mourn" minutes="120" vary="30" crowd="true"/>
          <Tally task="mourning"/>
        </Sequence>
      </ReactiveSequence>
      <Visit place="home" doing="mourn" crowd="true"/>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="Leisure">
    <Fallback>
      <Sequence>
        <Time from="09:00" to="20:45"/>
        <RandomChoice weights="2;2;3">
          <Sequence name="pass the time in the square">
            <Visit place="square" doing="idle" minutes="20" vary="10" crowd="true"/>
            <ForceSuccess>
              <Sequence>
                <Chance percent="25"/>
                <Gesture about="leisure"/>
              </Sequence>
            </ForceSuccess>
            <Do doing="sit" minutes="20"/>
          </Sequence>
          <Visit place="tavern" pick="same" minutes="60" vary="30"/>
          <Visit place="home" doing="rest" minutes="60" vary="30" crowd="true"/>
        </RandomChoice>
      </Sequence>
      <Visit place="home" doing="rest" minutes="20" crowd="true"/>
      <Visit place="tavern" pick="nearest" doing="rest" minutes="20" crowd="true"/>
      <CarryOn/>
    </Fallback>
  </BehaviorTree>

  <!-- Roles. Each is a layer, which lays branches over the points of Citizen. -->

  <BehaviorTree ID="cautious">
    <Layer>
      <Branch point="danger">
        <ReactiveSequence>
          <Impressive/>
          <Inverter>
            <Protected/>
          </Inverter>
          <SubTree ID="Flee"/>
        </ReactiveSequence>
      </Branch>
    </Layer>
  </BehaviorTree>

  <BehaviorTree ID="wizard">
    <Layer>
      <Branch point="danger">
        <Sequence>
          <HealthAtMost percent="50"/>
          <ManaAbove percent="30"/>
          <BreakAway seconds="3"/>
          <Do doing="heal" seconds="1"/>
          <Do doing="ward" seconds="1"/>
        </Sequence>
      </Branch>
    </Layer>
  </BehaviorTree>

  <BehaviorTree ID="hunter">
    <Layer>
      <Branch point="day">
        <ReactiveSequence>
          <Dry/>
          <Time from="05:00" to="12:00"/>
          <OnDays per_week="3" task="hunt"/>
          <Due task="hunt" times="2" up_to="3"/>
          <ReactiveFallback>
            <Sequence name="take pelt and meat">
              <Quarry/>
              <Do doing="shoot" minutes="3"/>
              <Do doing="skin" minutes="10"/>
              <Do doing="butcher" minutes="10"/>
              <Tally task="hunt"/>
            </Sequence>
            <Visit name="search the next ground" place="hunting" doing="track" minutes="30" vary="10" crowd="true"/>
          </ReactiveFallback>
        </ReactiveSequence>
      </Branch>
    </Layer>
  </BehaviorTree>

  <BehaviorTree ID="chores">
    <Layer>
      <Branch point="day">
        <ReactiveSequence>
          <Dry/>
          <Time from="06:00" to="14:00"/>
          <Due task="chore" times="1" up_to="2"/>
          <Sequence name="water the animals">
            <Visit place="well" pick="nearest" doing="fill" minutes="5" crowd="true"/>
            <Visit place="trough" pick="nearest" going="carry" doing="empty" minutes="3" crowd="true"/>
            <Tally task="chore"/>
          </Sequence>
        </ReactiveSequence>
      </Branch>
    </Layer>
  </BehaviorTree>

  <BehaviorTree ID="rambler">
    <Layer>
      <Branch point="day">
        <ReactiveSequence>
          <Dry/>
          <Time from="10:00" to="17:00" vary="45"/>
          <OnDays per_week="2" task="ramble"/>
          <Due task="ramble"/>
          <Sequence>
            <RandomChoice weights="2;2;1">
              <Visit place="view" doing="admire" minutes="60" vary="30" crowd="true"/>
              <Visit place="herbs" doing="gather" minutes="60" vary="30" crowd="true"/>
              <Visit name="visit another town" place="market" pick="neighbour" doing="visit" minutes="60" vary="20" crowd="true"/>
            </RandomChoice>
            <Tally task="ramble"/>
          </Sequence>
        </ReactiveSequence>
      </Branch>
    </Layer>
  </BehaviorTree>

  <BehaviorTree ID="lover">
    <Layer>
      <Branch point="day">
        <ReactiveSequence>
          <Time from="18:30" to="20:45"/>
          <OnDays per_week="3" task="tryst" with_partner="true"/>
          <Has what="partner"/>
          <IfThenElse>
            <Is trait="forbidden-romance"/>
            <Visit place="secluded" pick="partner" doing="court" crowd="true"/>
            <Visit place="quiet" pick="partner" doing="court" crowd="true"/>
          </IfThenElse>
        </ReactiveSequence>
      </Branch>
    </Layer>
  </BehaviorTree>

  <BehaviorTree ID="mercenary">
    <Layer>
      <Branch point="spare-time">
        <ReactiveSequence>
          <Time from="08:00" to="21:00"/>
          <OnDays per_week="5" task="training"/>
          <Due task="training"/>
          <Sequence>
            <Visit place="training" doing="train" minutes="50" vary="10" crowd="true"/>
            <Tally task="training"/>
          </Sequence>
        </ReactiveSequence>
      </Branch>
    </Layer>
  </BehaviorTree>

  <TreeNodesModel>
    <Condition ID="Time">
      <input_port name="from" type="TimeOfDay"/>
      <input_port name="to" type="TimeOfDay">It may be past midnight.</input_port>
      <input_port name="vary" type="Amount" default="0">Minutes by which each end moves, for each citizen and day.</input_port>
    </Condition>
    <Condition ID="OnDays">
      <input_port name="per_week" type="DaysAWeek"/>
      <input_port name="task" type="Task">Each task has its own days.</input_port>
      <input_port name="with_partner" type="bool" default="false">Partners get the same days.</input_port>
    </Condition>
    <Condition ID="Chance">
      <input_port name="percent" type="Percent">Drawn afresh on each tick.</input_port>
    </Condition>
    <Condition ID="Weather">
      <input_port name="is" type="Weather"/>
    </Condition>
    <Condition ID="Dry"/>
    <Condition ID="Wet"/>
    <Condition ID="Has">
      <input_port name="what" type="Belonging">home, bed, work, dry-work (on which no rain or snow now falls) or (a living) partner</input_port>
    </Condition>
    <Condition ID="Is">
      <input_port name="trait" type="Trait"/>
    </Condition>
    <Condition ID="Due">
      <input_port name="task" type="Task"/>
      <input_port name="times" type="Quota" default="1">Today's quota of Tally.</input_port>
      <input_port name="up_to" type="Quota" default="0">If larger, each day's quota is drawn between the two.</input_port>
    </Condition>
    <Condition ID="Tired">
      <input_port name="minutes" type="Amount">Has slept less than this since 18:00.</input_port>
    </Condition>
    <Condition ID="Threatened"/>
    <Condition ID="FairChance">
      <input_port name="percent" type="Amount" default="70">Own level, scaled by health and resistance, as a share of the aggressor's.</input_port>
    </Condition>
    <Condition ID="Impressive"/>
    <Condition ID="Protected"/>
    <Condition ID="HealthAtMost">
      <input_port name="percent" type="Percent"/>
    </Condition>
    <Condition ID="ManaAbove">
      <input_port name="percent" type="Percent"/>
    </Condition>
    <Condition ID="Alarmed"/>
    <Condition ID="Bereaved">
      <input_port name="days" type="Amount"/>
    </Condition>
    <Condition ID="Quarry"/>
    <Condition ID="Noticed"/>
    <Condition ID="Saw">
      <input_port name="gesture" type="Meaning"/>
    </Condition>
    <Condition ID="PartnerIs">
      <input_port name="doing" type="Activity"/>
    </Condition>
    <Action ID="Visit">
      <input_port name="place" type="Destination">A kind of place, or the citizen's own home, work, bed or errand.</input_port>
      <input_port name="pick" type="Pick" default="random">random, same, nearest, neighbour or partner</input_port>
      <input_port name="marker" type="ActivityOrAny" default="any">any leaves beds and work markers alone.</input_port>
      <input_port name="doing" type="ActivityOrAny" default="any">any takes the marker's activity.</input_port>
      <input_port name="going" type="Activity" default="walk"/>
      <input_port name="minutes" type="Amount" default="0">0 stays until interrupted.</input_port>
      <input_port name="vary" type="Amount" default="0"/>
      <input_port name="in_rain" type="bool" default="false">Whether a place in the open will do in rain or snow.</input_port>
      <input_port name="crowd" type="bool" default="false">Whether to go when no marker is free.</input_port>
      <input_port name="flee" type="bool" default="false"/>
    </Action>
    <Action ID="Do">
      <input_port name="doing" type="Activity"/>
      <input_port name="minutes" type="Amount" default="0"/>
      <input_port name="seconds" type="Amount" default="0">With neither, it lasts until interrupted.</input_port>
    </Action>
    <Action ID="BreakAway">
      <input_port name="seconds" type="Amount" default="0"/>
    </Action>
    <Action ID="CarryOn"/>
    <Action ID="Tally">
      <input_port name="task" type="Task"/>
    </Action>
    <Action ID="RaiseAlarm">
      <input_port name="minutes" type="Amount"/>
    </Action>
    <Action ID="Chat">
      <input_port name="percent" type="Percent" default="2">The chance of trying, at each decision.</input_port>
      <input_port name="minutes" type="Amount" default="10"/>
      <input_port name="again_after_hours" type="Hours" default="18"/>
    </Action>
    <Action ID="Gesture">
      <input_port name="about" type="Occasion" default="noticed"/>
    </Action>
    <Action ID="Answer"/>

    <!-- Tacit's own nodes, declared for the editor. -->
    <Action ID="Point">
      <input_port name="point"/>
    </Action>
    <Control ID="Layer"/>
    <Decorator ID="Branch">
      <input_port name="point"/>
    </Decorator>
    <Control ID="RandomChoice">
      <input_port name="weights" default=""/>
    </Control>
    <Control ID="FallbackWithMemory"/>
    <Decorator ID="Cooldown">
      <input_port name="msec" type="unsigned int"/>
    </Decorator>
  </TreeNodesModel>
</root>
