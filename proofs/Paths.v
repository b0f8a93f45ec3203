(** The rules for steps: no path is missed, and each instance is in a case. *)
From mathcomp Require Import ssreflect ssrfun ssrbool eqtype ssrnat seq.
From mathcomp Require Import order ssralg ssrnum ssrint rat.
From GJ Require Import Evidence Sets.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Definition opposite s :=
  match s with Negative => Positive | Zero => Zero | Positive => Negative end.

Definition scaled (q : rat) s := if q < 0 then opposite s else if 0 < q then s else Zero.

Theorem sign_of_multiple (R : realFieldType) q (r : R) :
  sign_of (ratr q * r) = scaled q (sign_of r).
Proof.
rewrite /scaled /sign_of -(ltrq0 R) -(ltr0q R).
case: (ltrgt0P (ratr q : R)) => [positive|negative|->]; last by rewrite mul0r ltxx.
  by rewrite pmulr_rlt0 // pmulr_rgt0.
by rewrite nmulr_rlt0 // nmulr_rgt0 //; case: ltrgt0P.
Qed.

Section Paths.
Variables (R : realFieldType) (Name : Type) (E : evidence Name).
Variables (Product : eqType) (F : forms Product) (next : nat -> nat -> option nat).

(** No outcome leads to two steps, and a split is of a free value with members. *)
Record linked : Prop := Linked {
  next_way : forall i o j, ((i, o) \in ways_in E j) = (next i o == Some j);
  split_free : forall i v, step_at E i = Split v -> members E v && is_free E F v }.

Definition outcomes i :=
  match step_at E i with
  | Pass => 1%N
  | Test _ _ => 2%N
  | Split v => size (odflt [::] (members E v))
  | Answer | Excluded => 0%N
  end.

(** The signs that each product may still have. *)
Definition facts := Product -> sign -> bool.
Definition no_facts : facts := fun _ _ => true.
Definition hold (known : facts) (at_product : Product -> R) :=
  forall u, known u (sign_of (at_product u)).

(** A test of an entry, as a question about the sign of its product. *)
Definition question (true_at : sign -> bool) e s := true_at (scaled (coefficient F e) s).

Definition signs_giving true_at e (o : nat) (known : facts) s :=
  (o == question true_at e s) &&
  (if product F e == empty F then (if s is Positive then true else false)
   else known (product F e) s).

Definition after i o (known : facts) : facts := fun u =>
  if step_at E i is Test true_at (inl e)
  then if u == product F e then signs_giving true_at e o known else known u
  else known u.

(** [arriving] may say less than is known, as the checker forgets what no later
    step needs. *)
Definition none_is_missed (arriving : nat -> facts) :=
  (forall u s, arriving 0%N u s) /\
  forall i o, (o < outcomes i)%N ->
    match next i o, step_at E i with
    | Some j, _ => forall u s, after i o (arriving i) u s -> arriving j u s
    | None, Test true_at v =>
        every_member E v (fun e => forall s, ~~ signs_giving true_at e o (arriving i) s)
    | None, _ => False
    end.

(** [P] holds of the facts of every null case at or below a case. *)
Inductive every_case (cases : nat -> option (nat * nat)) (P : facts -> Prop) : nat -> facts -> Prop :=
  | NullCase k known : cases k = None -> P known -> every_case cases P k known
  | SplitCase k known i first true_at e : cases k = Some (i, first) ->
      step_at E i = Test true_at (inl e) -> free F (product F e) ->
      (forall o : bool, every_case cases P (first + o) (after i o known)) ->
      every_case cases P k known.

Lemma own_sign_gives true_at e known (at_product : Product -> R) :
  at_product (empty F) = 1 -> hold known at_product ->
  forall s, s = sign_of (at_product (product F e)) ->
  signs_giving true_at e (question true_at e s) known s.
Proof.
move=> one true_facts _ ->; rewrite /signs_giving eqxx /=.
by case: eqP => [->|_] //; rewrite one /sign_of ltr10 ltr01.
Qed.

Lemma after_test_holds i true_at e known (at_product : Product -> R) :
  at_product (empty F) = 1 -> hold known at_product -> step_at E i = Test true_at (inl e) ->
  hold (after i (question true_at e (sign_of (at_product (product F e)))) known) at_product.
Proof.
move=> one true_facts at_i u; rewrite /after at_i.
by case: eqP => [->|_] //; apply: (own_sign_gives _ one true_facts).
Qed.

Lemma tested_entry point (at_product : Product -> R) true_at e r :
  interprets E F point at_product -> computes E point e r ->
  true_at (sign_of r) = question true_at e (sign_of (at_product (product F e))).
Proof. by move=> [_ form] /form ->; rewrite sign_of_multiple. Qed.

Theorem after_holds point at_product h i o known :
  interprets E F point at_product -> hold known at_product -> takes E point h i o ->
  hold (after i o known) at_product.
Proof.
move=> meaning true_facts; rewrite /takes.
case at_i: (step_at E i) => [|true_at [e|s]|v||]; try by move=> _ u; rewrite /after at_i.
move=> [t [r [/(resolves_functional (ResolvesEntry E h e)) <- ce ->]]].
by rewrite (tested_entry _ meaning ce); apply: after_test_holds meaning.1 _ _.
Qed.

(** The case depends on the instance alone, so it serves all parameters. *)
Theorem some_case cases P k known (at_p : Product -> R) :
  let alike at_q := at_q (empty F) = 1 /\ forall u, free F u -> at_q u = at_p u in
  every_case cases P k known -> (forall at_q, alike at_q -> hold known at_q) ->
  exists2 final, P final & forall at_q, alike at_q -> hold final at_q.
Proof.
move=> alike; elim=> {k known} [k known _ holds|]; first by exists known.
move=> k known i first true_at e _ at_i is_free _ IH true_facts.
apply: (IH (question true_at e (sign_of (at_p (product F e))))) => at_q same.
by rewrite -same.2 //; apply: after_test_holds same.1 (true_facts _ same) at_i.
Qed.

Hypotheses (sets : sets_checked E F) (links : linked).

Lemma taken_outcome point (at_product : Product -> R) h i o :
  interprets E F point at_product -> takes E point h i o -> (o < outcomes i)%N.
Proof.
move=> meaning; rewrite /takes /outcomes; case at_i: (step_at E i) => [|true_at v|v||] //.
- by move->.
- by move=> [t [r [_ _ ->]]]; apply: leq_b1.
move=> [t [r [vt tr ->]]]; have := split_free links at_i; rewrite /place.
case eq_l: (members E v) => [l|] // _.
have [e [-> in_l _]] := member_listed sets meaning vt tr eq_l.
by rewrite /= -(size_map Some) index_mem map_f.
Qed.

Theorem stays_in_graph arriving point (at_product : Product -> R) last :
  none_is_missed arriving -> interprets E F point at_product ->
  ends E point 0 (fun=> None) last -> last.
Proof.
move=> [start rule] meaning walk; have : hold (arriving 0%N) at_product by move=> u.
elim: walk => // [i h o took nowhere|i h o j {}last took way _ IH] true_facts;
  have := rule _ _ (taken_outcome meaning took); last first.
  move: way; rewrite (next_way links) => /eqP -> passed; apply: IH => u.
  exact/passed/(after_holds meaning true_facts took).
case to: (next i o) => [j|]; first by have := nowhere j; rewrite (next_way links) to eqxx.
move: took; rewrite /takes; case: (step_at E i) => // true_at v [t [r [vt tr ->]]].
move=> [l /(member_listed sets meaning vt tr) [e [_ in_l ce]] /(_ _ in_l)].
move=> /(_ (sign_of (at_product (product F e)))).
by rewrite (tested_entry _ meaning ce) (own_sign_gives _ meaning.1 true_facts).
Qed.
End Paths.
