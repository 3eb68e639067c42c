// Part of a cutscene script, with two slips for `troupe check` to find.
void pip_says_hello(task* player, task* tails) {
    EV_SetFace(player, "CDE");
    EV_SerifPlay(1);
    EV_SerifWait();
    EV_ClrFace(player);

    EV_SetFace(tails, "E0D"); // D never plays.
    EV_Wait(60);
    EV_SetFace(player, "BP"); // The head is never reset.
}
