//! Where one recording or trial ends and the next begins.

use tacit_core::gaze::Settings;

use super::*;

/// Checks the trial and the number of samples of each segment.
#[track_caller]
fn assert_segments(text: &str, expected: &[(&str, usize)]) {
    let mut recording = opened(&tabs(text));
    for &(trial, samples) in expected {
        assert_eq!(recording.labels().trial.as_deref(), Some(trial));
        assert_eq!(recording.rest_of_segment().map(Result::unwrap).count(), samples);
    }
    assert!(!recording.has_segment());
}

#[test]
fn eyelinks_trials_follow_its_messages_or_else_its_blocks() {
    let block = "START|1|LEFT\n1|4|5|9\n2|4|5|9\nEND|3\n";
    assert_segments(&block.repeat(2), &[("1", 2), ("2", 2)]);
    let text = format!(
        "{block}MSG|1 -4 TRIALID big cat\n{block}{block}MSG|4 !V TRIAL_VAR TRIALID 9\nMSG|4 TRIAL_RESULT 0\n\
         {block}MSG|5 TRIALID big cat\n{block}"
    );
    assert_segments(&text, &[("", 2), ("big cat", 2), ("big cat", 2), ("", 2), ("big cat (2)", 2)]);
}

#[test]
fn pygazes_trials_follow_its_messages_or_else_its_blocks() {
    let current = "TimeStamp|Event|GazePointXLeft|GazePointYLeft|ValidityLeft|GazePointXRight|\
                   GazePointYRight|ValidityRight|PupilValidityLeft\n\
                   1|start_trial\n2||4|5|1|4|5|1|1\n3|var trial_started 1\n4||4|5|1|4|5|1|1\n5|stop_trial\n\
                   6||4|5|1|4|5|1|1\n7|start_trial\n8||4|5|1|4|5|1|1\n9|start trial B\n10||4|5|1|4|5|1|1\n";
    assert_segments(current, &[("1", 2), ("", 1), ("2", 1), ("B", 1)]);
    let older = "TimeStamp|GazePointXLeft|GazePointYLeft|ValidityLeft|GazePointXRight|GazePointYRight|\
                 ValidityRight|Event\n0|4|5|0|4|5|0|\n8|4|5|0|-1|-1|4|\n1|||||||start_trial\n";
    assert_segments(&older.repeat(2), &[("1", 2), ("2", 2)]);
}

#[test]
fn a_tables_trials_follow_its_blocks_trials_or_stimuli() {
    let expected = [("1 / 1", 1), ("2 / 1", 2)];
    assert_segments("block,trial,t,x,y\n1,1,0,4,5\n2,1,10,4,5\n2,1,20,4,5\n", &expected);
    assert_segments("image,t,x,y\na,0,4,5\na,10,4,5\nb,20,4,5\n", &[("a", 2), ("b", 1)]);
    assert_segments("trial,t,x,y\n6.0,0,4,5\n", &[("6", 1)]);
    // A label in a trial's first row alone holds for the rest of it.
    assert_segments("trial,t,x,y\n1,0,4,5\n,10,4,5\n,20,4,5\n2,30,4,5\n", &[("1", 3), ("2", 1)]);
}

#[test]
fn interleaved_recordings_give_no_fixations_until_one_is_chosen() {
    let rows =
        (0..50).map(|tick| format!("a,{},400,300\nb,{},900,300\n", tick * 10, 90_000 + tick * 10));
    let text = format!("subject,t_ms,x,y\n{}", rows.collect::<String>());
    assert_eq!(drain(&mut opened(&text)).unwrap().len(), 100);
    let error = opened(&text).events(Settings::DEFAULT).find_map(Result::err).unwrap();
    assert!(error.line() == Some(4) && error.to_string().contains("--recording"), "{error}");

    let only_b = Options { only: Some("b".into()), ..Options::default() };
    let events = opened_with(&text, &only_b).unwrap().events(Settings::DEFAULT);
    let durations: Vec<_> =
        events.filter_map(|it| Some(it.unwrap().ended()?.duration_us())).collect();
    assert_eq!(durations, [490_000]);
}

#[test]
fn a_picture_named_in_a_message_is_the_stimulus() {
    let options = Options { reads_stimuli: true, ..Options::default() };
    for text in [
        "Time|Type|Trial|L POR X [px]|L POR Y [px]\n1|MSG|1|# Message: cat.png\n2|SMP|1|4|5\n",
        "MSG|1 TRIALID 1\nMSG|1 !V IMGLOAD FILL images/cat.png\nSTART|1|LEFT\n1|4|5|9\n",
    ] {
        let recording = opened_with(&tabs(text), &options).unwrap();
        assert_eq!(recording.labels().stimulus.as_deref(), Some("cat.png"));
    }
}
