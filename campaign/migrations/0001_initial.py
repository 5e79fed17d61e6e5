import campaign.models.base
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('rules', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('id', models.CharField(max_length=90, primary_key=True, serialize=False, verbose_name='campaign and key')),
                ('taken_at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Campaign',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('is_sample', models.BooleanField(default=False)),
                ('seed', models.CharField(default=campaign.models.base.new_secret, max_length=64)),
                ('players_token', models.CharField(default=campaign.models.base.new_secret, max_length=64, unique=True)),
                ('revision', models.BigIntegerField(default=0)),
                ('counters', models.JSONField(default=dict)),
                ('last_action_at', models.DateTimeField(null=True)),
                ('gms', models.ManyToManyField(related_name='campaigns', to=settings.AUTH_USER_MODEL)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('rulebook', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='campaigns', to='rules.rulebook')),
            ],
        ),
        migrations.CreateModel(
            name='Party',
            fields=[
                ('id', models.BigIntegerField(editable=False, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=60)),
                ('archived', models.BooleanField(default=False)),
                ('width', models.PositiveSmallIntegerField(default=2)),
                ('room_width', models.PositiveSmallIntegerField(default=3)),
                ('in_room', models.BooleanField(default=False)),
                ('large_room', models.BooleanField(default=False)),
                ('loud', models.BooleanField(default=False)),
                ('told_of_darkness', models.BooleanField(default=False)),
                ('minute', campaign.models.base.MinuteField(default=480)),
                ('unspent', models.PositiveIntegerField(default=0)),
                ('notices', models.JSONField(default=list)),
                ('dice_drawn', models.JSONField(default=dict)),
                ('rest', models.CharField(blank=True, choices=[('short', 'Short rest'), ('long', 'Long rest')], max_length=5)),
                ('rest_length', models.PositiveIntegerField(default=0)),
                ('rest_left', models.PositiveIntegerField(default=0)),
                ('rest_unbroken', models.PositiveIntegerField(default=0)),
                ('rest_broken_off', models.BooleanField(default=False)),
                ('running', models.BooleanField(default=False)),
                ('speed', models.PositiveSmallIntegerField(default=10)),
                ('next_minute_at', models.DateTimeField(null=True)),
                ('paused_because', models.CharField(blank=True, max_length=200)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.campaign')),
                ('pace', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='rules.pace')),
            ],
            options={
                'verbose_name_plural': 'parties',
            },
        ),
        migrations.CreateModel(
            name='Formation',
            fields=[
                ('id', models.BigIntegerField(editable=False, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=60)),
                ('width', models.PositiveSmallIntegerField()),
                ('in_room', models.BooleanField(default=False)),
                ('order', models.JSONField(default=list, verbose_name="characters' numbers, front first")),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.campaign')),
                ('party', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.party')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Character',
            fields=[
                ('id', models.BigIntegerField(editable=False, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=60)),
                ('status', models.CharField(choices=[('present', 'With the party'), ('absent', 'Absent'), ('dead', 'Dead'), ('retired', 'Retired'), ('archived', 'Archived')], default='present', max_length=10)),
                ('role', models.CharField(blank=True, max_length=60)),
                ('notes', models.TextField(blank=True)),
                ('level', models.PositiveSmallIntegerField(default=1)),
                ('swift', models.SmallIntegerField(default=0)),
                ('strength', models.SmallIntegerField(default=0)),
                ('toughness', models.SmallIntegerField(default=0)),
                ('skills', models.JSONField(default=dict)),
                ('heavy_armor', models.BooleanField(default=False)),
                ('height', models.PositiveSmallIntegerField(null=True, verbose_name='height in inches')),
                ('move_rating', models.PositiveSmallIntegerField(null=True)),
                ('infravision', models.BooleanField(null=True)),
                ('position', models.PositiveIntegerField(default=0)),
                ('room_position', models.PositiveIntegerField(default=0)),
                ('rations', models.PositiveIntegerField(default=0)),
                ('torches', models.PositiveIntegerField(default=0, verbose_name='days of torches')),
                ('oil', models.PositiveIntegerField(default=0, verbose_name='days of oil')),
                ('days_hungry', models.PositiveIntegerField(default=0)),
                ('calling', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='rules.calling')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.campaign')),
                ('race', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='rules.race')),
                ('party', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.party')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Place',
            fields=[
                ('id', models.BigIntegerField(editable=False, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=60)),
                ('dangerous', models.BooleanField(default=True)),
                ('lighting', models.CharField(choices=[('dark', 'Dark'), ('self-lit', 'Self-lit'), ('daylight', 'Daylight')], default='dark', max_length=10)),
                ('settlement', models.BooleanField(default=False)),
                ('chance', models.PositiveSmallIntegerField(null=True, verbose_name='own encounter chance')),
                ('notes', models.TextField(blank=True)),
                ('archived', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.campaign')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='party',
            name='place',
            field=models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='campaign.place'),
        ),
        migrations.CreateModel(
            name='Light',
            fields=[
                ('id', models.BigIntegerField(editable=False, primary_key=True, serialize=False)),
                ('lit', models.BooleanField(default=True)),
                ('left', models.PositiveIntegerField(null=True, verbose_name='minutes left (empty is for ever)')),
                ('snuffed', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.campaign')),
                ('character', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.character')),
                ('kind', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='rules.lightkind')),
                ('party', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.party')),
                ('place', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.place')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Ruling',
            fields=[
                ('id', models.BigIntegerField(editable=False, primary_key=True, serialize=False)),
                ('kind', models.CharField(max_length=20)),
                ('minute', campaign.models.base.MinuteField()),
                ('title', models.TextField()),
                ('detail', models.TextField(blank=True)),
                ('note', models.TextField(blank=True)),
                ('dice', models.JSONField(default=list)),
                ('subject', models.TextField(blank=True)),
                ('count', models.PositiveIntegerField(default=1)),
                ('accepted', models.BooleanField(default=False)),
                ('revealed', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.campaign')),
                ('character', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.character')),
                ('party', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.party')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Step',
            fields=[
                ('id', models.BigIntegerField(primary_key=True, serialize=False)),
                ('label', models.CharField(max_length=100)),
                ('key', models.CharField(max_length=64)),
                ('party_id', models.BigIntegerField()),
                ('minute', models.IntegerField()),
                ('first_entry_id', models.BigIntegerField()),
                ('undone', models.BooleanField(default=False)),
                ('layout', models.CharField(max_length=16, verbose_name='fingerprint of the columns in the snapshot')),
                ('snapshot', models.JSONField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigIntegerField(editable=False, primary_key=True, serialize=False)),
                ('minute', campaign.models.base.MinuteField()),
                ('kind', models.CharField(blank=True, max_length=20)),
                ('text', models.TextField()),
                ('dice', models.JSONField(default=list)),
                ('public', models.BooleanField(default=False)),
                ('undone_by', models.PositiveIntegerField(null=True, verbose_name='number of the step that was undone')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.campaign')),
                ('party', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='campaign.party')),
            ],
            options={
                'verbose_name_plural': 'journal entries',
                'indexes': [models.Index(fields=['party', 'id'], name='entry_of_party'), models.Index(condition=models.Q(('public', True)), fields=['party', 'id'], name='entry_for_players')],
            },
        ),
        migrations.AddIndex(
            model_name='party',
            index=models.Index(condition=models.Q(('next_minute_at__isnull', False)), fields=['next_minute_at'], name='party_due'),
        ),
    ]
