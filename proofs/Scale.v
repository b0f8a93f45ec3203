(** Cuts keep their degrees on an affine subspace of the parameters. So a loss
    that ignores the scale of each row costs one parameter less for each. *)
From mathcomp Require Import all_ssreflect all_algebra.
From SsrMultinomials Require Import mpoly.
From GJ Require Import Degree Regions Patterns.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Theorem affine_cuts (R : realFieldType) n m (chart : 'I_n -> {mpoly R[m]}) Instance runs answer bounds :
  (forall i, degree (chart i) <= 1)%N -> @cuts_decide R n Instance runs answer bounds ->
  cuts_decide (fun b => runs (fun i => (chart i).@[b])) (fun b => answer (fun i => (chart i).@[b])) bounds.
Proof.
move=> affine decide x Point point /decide [cuts fits decides].
exists [seq (substitute chart c.1, c.2) | c : cut R n <- cuts].
  apply: within_trans fits; rewrite /degrees -map_comp; apply: within_map => c.
  exact: substitute_degree.
move=> a b; rewrite /replies -!map_comp => /eq_in_map same; apply/decides/eq_in_map => c /same.
by rewrite /reply /= !substitute_value.
Qed.

Section Scale.
(** The first weights are one from each of the [rows]; [others] more follow. *)
Variables (R : realFieldType) (rows others : nat) (row_of : 'I_others -> 'I_rows).
Local Notation Parameters := ('I_(rows + others) -> R).
Variables (Instance : Type) (runs : Parameters -> Instance -> Prop) (answer : Parameters -> Instance -> bool).

Definition row (i : 'I_(rows + others)) := match split i with inl r => r | inr j => row_of j end.

Definition ignores_scale := forall (a b : Parameters) (scale : 'I_rows -> R) x,
  (forall r, scale r != 0) -> (forall i, b i = scale (row i) * a i) ->
  runs a x -> runs b x /\ answer b x = answer a x.

(** A row's first weight is 0, or can be scaled to 1. *)
Definition chart (live : {ffun 'I_rows -> bool}) i : {mpoly R[others]} :=
  match split i with inl r => (live r)%:R%:MP | inr j => 'X_j end.

Lemma chart_affine live i : (degree (chart live i) <= 1)%N.
Proof. by rewrite /chart; case: split => [r|j]; rewrite ?degree_constant ?degree_parameter. Qed.

Theorem patterns_with_scale delta bounds s :
  cut_count R others delta -> all (geq delta) bounds -> cuts_decide runs answer bounds -> ignores_scale ->
  patterns_at_most runs answer s (2 ^ rows * regions others (copies s bounds)).
Proof.
move=> counted small decide invariant xs Point point all_run distinct.
pose first a r := point a (lshift others r); pose live a := [ffun r => first a r != 0].
pose scale a r := if first a r == 0 then 1 else (first a r)^-1.
pose rest a j := scale a (row_of j) * point a (rshift rows j).
pose scaled z b i := (chart z i).@[b].
have same a i : runs (scaled (live a) (rest a)) (xs i) /\
    answer (scaled (live a) (rest a)) (xs i) = answer (point a) (xs i).
  apply: (invariant _ _ (scale a)) (all_run a i) => [r|w].
    by rewrite /scale; case: ifPn; rewrite ?oner_neq0 ?invr_eq0.
  rewrite /scaled /chart /row -{3}(splitK w); case: (split w) => [r|j] /=; last by rewrite mevalXU.
  by rewrite mevalC ffunE /scale -/(first a r); case: eqVneq => [->|/mulVf ->]; rewrite ?mulr0.
rewrite -cardsT; apply: (card_by_classes (key := live)) => [U _ /leq_card_in|c _].
  by rewrite card_ffun card_bool card_ord.
set class := [set b in _ | _]; have in_class (a : {a | a \in class}) : live c = live (val a).
  by have := valP a; rewrite !inE => /eqP.
have := patterns_of_cuts (s := s) counted small (affine_cuts (chart_affine (live c)) decide).
rewrite -card_sig => /(_ xs _ (rest \o val)); apply=> [a i|a b alike].
  by have [] := same (val a) i; rewrite -in_class.
apply/val_inj/distinct => i; rewrite -(same (val a) i).2 -(same (val b) i).2 -!in_class.
exact: alike.
Qed.
End Scale.
